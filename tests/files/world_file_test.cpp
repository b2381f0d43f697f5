#include "saving.hpp"

namespace trowel::test {
namespace {

/// They have little in common, so that they take room in a file.
PlaceParts random_parts(std::size_t count) {
    Random random(1);
    PlaceParts command;
    for (const Solid& solid : random_solids(random, count, 10'000)) {
        command.parts.push_back({solid});
    }
    return command;
}

}  // namespace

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
        Room room(file.load(), {.store = &file});
        submit(room, Join{{"ann", Role::visitor}});
        room.submit(Actor::game_for(PlayerId{1}), command, {});
        submit(room, Turn{{ObjectId{1}}, up, 0});
        submit(room, Demolish{{ObjectId{3}}});
        expected = contents(room.world());
    }
    WorldFile file(path);
    EXPECT_EQ(expected.size(), 199U);
    EXPECT_EQ(contents(file.load()), expected);
    EXPECT_EQ(file.load().players().at(PlayerId{1}), (Player{"ann", Role::visitor}));
}

TEST_F(Saving, EditsOfPartsOfChunksLeaveTheRestAsItWas) {
    Random random(2);
    WorldFile file(path);
    Room room(file.load(), {.store = &file});
    submit(room, random_parts(200));
    for (int edit = 0; edit < 300; ++edit) {
        std::vector<ObjectId> ids = room.world().part_ids();
        const std::size_t first = random.index(ids.size());
        ids = {ids.begin() + static_cast<std::ptrdiff_t>(first), ids.end()};
        ids.resize(std::min(ids.size(), 1 + random.index(70)));
        const std::array<Command, 3> commands{Translate{ids, up}, Demolish{ids}, random_parts(1 + random.index(70))};
        ASSERT_FALSE(submit(room, commands.at(room.world().part_count() < 100 ? 2 : random.index(3))).refusal);
        ASSERT_EQ(contents(read_world(path)), contents(room.world()));
    }
    submit(room, Demolish{room.world().part_ids()});
    EXPECT_EQ(sqlite::query_integer(sqlite::Database(path), "SELECT count(*) FROM part_chunks"), 0);
}

TEST_F(Saving, AnIdIsNotReusedAfterARestart) {
    open_and_submit(PlaceParts{{Part(), Part()}});
    open_and_submit(Demolish{{ObjectId{2}}});
    open_and_submit(Demolish{{ObjectId{1}}});
    EXPECT_EQ(open_and_submit(PlaceParts{{Part()}}).created.first, ObjectId{3});
}

TEST_F(Saving, AWriteThatFailsHalfwayLeavesNothingAndTheNextWorks) {
    open_and_submit(PlaceParts{{Part()}});
    sqlite::Database(path).execute("CREATE TRIGGER fault BEFORE INSERT ON part_chunks WHEN new.chunk = 1 BEGIN SELECT "
                                   "RAISE(FAIL, 'no room'); END");
    WorldFile file(path);
    Room room(file.load(), {.store = &file});
    EXPECT_EQ(submit(room, PlaceParts{std::vector<Part>(70)}).refusal, Refusal(Reason::not_saved, "no room"));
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
    expect_refused("it is not a Trowel world");
    fs::resize_file(path, 0);
    sqlite::Database(path).execute("CREATE TABLE recipes (name)");
    expect_refused("it is a database, but not a Trowel world");
}

TEST_F(Saving, ALaterOrDamagedWorldIsRefused) {
    open_and_submit(PlaceParts{{Part()}});
    sqlite::Database(path).execute("UPDATE part_chunks SET objects = CAST(substr(objects, 1, 2) AS BLOB)");
    expect_refused("it is damaged at part 1");
    sqlite::Database(path).execute("PRAGMA user_version = 99");
    expect_refused("a later version of Trowel saved it");
}

TEST_F(Saving, AWorldThatIsCutShortOrOverwrittenIsRefused) {
    open_and_submit(random_parts(3000));
    open_and_submit(Demolish{IdRange{ObjectId{1000}, 1000}.ids()});
    const fs::path whole = folder / "whole";
    fs::copy_file(path, whole);
    const auto size = static_cast<std::streamoff>(fs::file_size(path));
    for (const std::streamoff place : {std::streamoff{100}, std::streamoff{4096}, size - 4096}) {
        fs::copy_file(whole, path, fs::copy_options::overwrite_existing);
        std::fstream(path, std::ios::in | std::ios::out | std::ios::binary).seekp(place) << std::string(3000, 'x');
        expect_refused("it is damaged");
    }
    fs::copy_file(whole, path, fs::copy_options::overwrite_existing);
    fs::resize_file(path, static_cast<std::uintmax_t>(size / 2));
    expect_refused("it is damaged");
}

TEST_F(Saving, ALargeWorldIsCheckedWhileItIsRead) {
    open_and_submit(random_parts(60'000));
    open_and_submit(Demolish{IdRange{ObjectId{1000}, 1000}.ids()});
    ASSERT_GT(fs::file_size(path), 1U << 20U);
    EXPECT_EQ(WorldFile(path).load().part_count(), 59'000U);
    const fs::path whole = folder / "whole";
    fs::copy_file(path, whole);
    // The count of free pages, which no reading of rows looks at, and then a page of rows.
    for (const std::streamoff place : {36, 200 * 4096}) {
        fs::copy_file(whole, path, fs::copy_options::overwrite_existing);
        std::fstream(path, std::ios::in | std::ios::out | std::ios::binary).seekp(place) << "xxxx";
        expect_refused("it is damaged");
    }
}

TEST_F(Saving, ADamagedWorldOfAnEarlierFormatIsNotMigrated) {
    fs::copy_file(TROWEL_TEST_WORLDS "/format-3.world", path);
    sqlite::Database(path).execute("UPDATE pieces SET turns = 9");
    expect_refused("it is damaged at piece");
}

TEST_F(Saving, ALaterWorldKeepsTheLogThatItsCrashLeft) {
    const fs::path running = folder / "running";
    WorldFile file(running);
    file.save({}, [](const auto& failure) { EXPECT_FALSE(failure); });
    sqlite::Database(running).execute("PRAGMA user_version = 99");
    const fs::path log = fs::path(path) += "-wal";
    fs::copy_file(running, path);
    fs::copy_file(fs::path(running) += "-wal", log);
    const auto before = scenes::read_bytes(log);
    expect_refused("a later version of Trowel saved it");
    EXPECT_EQ(scenes::read_bytes(log), before);
}

TEST_F(Saving, OnlyANewWorldGetsItsStarter) {
    const Writes starter{.parts = {{ObjectId{1}, Part()}}};
    EXPECT_TRUE(WorldFile(path, starter).load().contents() == starter);
    open_and_submit(Demolish{{ObjectId{1}}});
    EXPECT_EQ(WorldFile(path, starter).load().part_count(), 0U);
}

TEST_F(Saving, ReceiptsComeBackUntilTheyAreRemoved) {
    const PageKey kept{PlayerId{1}, PageId{~std::uint64_t{0}}};
    const PageKey removed{PlayerId{2}, PageId{5}};
    const auto save = [&](Receipts receipts) {
        WorldFile(path).save({.receipts = std::move(receipts)}, [](const auto& failure) { EXPECT_FALSE(failure); });
    };
    save({{kept, Bytes{0, 255, 7}}, {removed, Bytes{1}}});
    save({{removed, std::nullopt}});
    EXPECT_TRUE(WorldFile(path).receipts() == (Receipts{{kept, Bytes{0, 255, 7}}}));
}

TEST_F(Saving, CharactersAndTheGameComeBackUntilTheyAreReplaced) {
    const auto save = [&](const Commit& commit) {
        WorldFile(path).save(commit, [](const auto& failure) { EXPECT_FALSE(failure); });
    };
    const GameRecord game{std::string("Zoë's\0", 7), {0.1, 3, 0.1}, {-1.5, 0, 99'999}, ~std::uint32_t{0}};
    const Vec3 feet{0.1, -100'000, 16};
    EXPECT_EQ(WorldFile(path).game(), std::nullopt);
    save({.characters = {{PlayerId{1}, up}, {PlayerId{2}, up}, {PlayerId{3}, up}}, .game = GameRecord{"Other"}});
    save({.characters = {{PlayerId{1}, feet}, {PlayerId{2}, std::nullopt}, {PlayerId{3}, Vec3{1e9}}}, .game = game});
    save({});
    const WorldFile file(path);
    EXPECT_TRUE(file.characters() == (CharacterPositions{{PlayerId{1}, feet}}));
    EXPECT_EQ(file.game(), game);
}

TEST_F(Saving, FormatSixKeepsItsCharactersAndItsGame) {
    fs::copy_file(TROWEL_TEST_WORLDS "/format-6.world", path);
    const WorldFile file(path);
    EXPECT_TRUE(file.characters() == (CharacterPositions{{PlayerId{1}, Vec3{16.5, 0, -3.25}}}));
    EXPECT_EQ(file.game().value().name, "Kept");
    EXPECT_EQ(file.game().value().grid_spacing, Vec3{2});
}

TEST_F(Saving, CharactersAreSavedWithTheRestOfTheirCommitOrNotAtAll) {
    std::optional<std::string> failure;
    WorldFile(path).save({.characters = {{PlayerId{1}, up}}, .game = GameRecord{.grid_spacing = Vec3{0}}},
                         [&](const auto& cause) { failure = cause; });
    EXPECT_TRUE(mentions(failure.value_or(""), "spacing above zero"));
    EXPECT_TRUE(WorldFile(path).characters().value().empty());
}

TEST_F(Saving, ADamagedCharacterGameOrStampIsRefused) {
    for (const auto& [damage, cause] :
         std::map<std::string, std::string>{{"UPDATE characters SET y = 1e9", "the character of player 1"},
                                            {"UPDATE characters SET player = -1", "the character of player -1"},
                                            {"UPDATE game SET spacing_y = 0", "the record of its game"},
                                            {"UPDATE game SET origin_x = 9e999", "the record of its game"},
                                            {"UPDATE game SET ground_hash = -1", "the record of its game"},
                                            {"DELETE FROM stamp", "its stamp"},
                                            {"UPDATE stamp SET latest = x'00'", "its stamp"}}) {
        fs::remove(path);
        WorldFile(path).save({.characters = {{PlayerId{1}, up}}, .game = GameRecord()}, [](const auto&) {});
        sqlite::Database(path).execute(damage);
        expect_refused("it is damaged at " + cause);
        EXPECT_TRUE(mentions(failure_of([&] { back_up(path, folder / "copy"); }), cause));
    }
}

}  // namespace trowel::test
