#include "saving.hpp"

namespace trowel::test {

TEST_F(Saving, AWorldComesBackBitForBit) {
    Random random(1);
    PlaceParts command;
    for (const Solid& solid : random_solids(random, 200, 100'000)) {
        command.parts.push_back({solid, static_cast<Material>(random.below(material_count)), Color::from_rgb(0x123456),
                                 random.between(0, 1), random.between(0, 1), random.chance(0.5), random.chance(0.5),
                                 random.chance(0.5), std::string("'); DROP TABLE parts;\0\xFF", 23)});
    }
    std::vector<std::pair<ObjectId, Part>> expected;
    {
        WorldFile file(path);
        EXPECT_TRUE(file.is_new());
        Room room(file.load(), {.store = &file});
        submit(room, Join{{"ann", Role::visitor}});
        room.submit(Actor::game_for(PlayerId{1}), command, {});
        submit(room, Turn{{ObjectId{1}}, up, 0});
        submit(room, Demolish{{ObjectId{3}}});
        expected = contents(room.world());
    }
    const WorldFile file(path);
    EXPECT_FALSE(file.is_new());
    EXPECT_EQ(expected.size(), 199U);
    EXPECT_EQ(contents(file.load()), expected);
    EXPECT_EQ(file.load().players().at(PlayerId{1}), (Player{"ann", Role::visitor}));
}

TEST_F(Saving, AnIdIsNotReusedAfterARestart) {
    open_and_submit(PlaceParts{{Part(), Part()}});
    open_and_submit(Demolish{{ObjectId{2}}});
    open_and_submit(Demolish{{ObjectId{1}}});
    EXPECT_EQ(open_and_submit(PlaceParts{{Part()}}).created.first, ObjectId{3});
}

TEST_F(Saving, AWriteThatFailsHalfwayLeavesNothingAndTheNextWorks) {
    open_and_submit(PlaceParts{{Part()}});
    sqlite::Database(path).execute(
        "CREATE TRIGGER fault BEFORE INSERT ON parts WHEN new.id = 3 BEGIN SELECT RAISE(FAIL, 'no room'); END");
    WorldFile file(path);
    Room room(file.load(), {.store = &file});
    EXPECT_EQ(submit(room, PlaceParts{{Part(), Part()}}).refusal, Refusal(Reason::not_saved, "no room"));
    EXPECT_FALSE(submit(room, PlaceParts{{Part()}}).refusal);
    EXPECT_EQ(room.world().part_count(), 2U);
    EXPECT_EQ(contents(file.load()), contents(room.world()));
}

TEST_F(Saving, AWorldInUseIsRefused) {
    const WorldFile first(path);
    expect_refused("another process has it open");
}

TEST_F(Saving, WhatIsNoWorldIsRefused) {
    std::ofstream(path) << std::string(5000, 'x');
    expect_refused("file is not a database");
    fs::resize_file(path, 0);
    sqlite::Database(path).execute("CREATE TABLE recipes (name)");
    expect_refused("it is a database, but not a Trowel world");
}

TEST_F(Saving, ALaterOrDamagedWorldIsRefused) {
    open_and_submit(PlaceParts{{Part()}});
    sqlite::Database(path).execute("UPDATE parts SET shape = 256");
    expect_refused("it is damaged at part 1");
    sqlite::Database(path).execute("PRAGMA user_version = 99");
    expect_refused("a later version of Trowel saved it");
}

}  // namespace trowel::test
