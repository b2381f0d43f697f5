#include "yard.hpp"

namespace trowel::test {
namespace {

class Judge : public Yard {
protected:
    ObjectId place(const Part& part, const Actor& actor = Actor::game()) { return make(PlaceParts{{part}}, actor); }
};

}  // namespace

TEST_F(Judge, APartPastALimitIsRefusedByName) {
    const std::vector<std::pair<Part, std::string>> flawed{
        {{.solid = block({NAN, 0, 0})}, "finite"},
        {{.solid = block({0, unlimited, 0})}, "finite"},
        {{.solid = block({}, {2, 0.0009, 2})}, "0.001 to 2048"},
        {{.solid = block({}, {2, 2, 2048.1})}, "0.001 to 2048"},
        {{.solid = block({}, {NAN, 2, 2})}, "0.001 to 2048"},
        {{.transparency = 1.1}, "Transparency"},
        {{.reflectance = NAN}, "Reflectance"},
        {{.name = std::string(101, 'x')}, "100 plain letters"},
    };
    for (const auto& [part, cause] : flawed) {
        EXPECT_EQ(run(PlaceParts{{Part(), part}}), "invalid");
        EXPECT_NE(detail.find(cause), std::string::npos) << detail;
    }
    EXPECT_EQ(run(PlaceParts{{{.solid = block({0, 0, -100'000.01})}}}), "out-of-bounds");
    EXPECT_EQ(run(PlaceParts{{{.solid = block({0, 0, -100'000}, {0.001, 2048, 1})}}}), "ok");
    EXPECT_EQ(run(PlaceParts{}), "invalid");
    EXPECT_EQ(run(PlaceParts{std::vector<Part>(100'001)}), "invalid");
}

TEST_F(Judge, AnEditWithOneBadValueIsRefusedWhole) {
    const ObjectId near = place({});
    const ObjectId far = place({.solid = block({99'999, 0, 0})});
    EXPECT_EQ(run(Translate{{near, ObjectId{77}}, up}), "invalid");
    EXPECT_EQ(detail, "No object has the id 77");
    EXPECT_EQ(run(Translate{{near, far}, {2, 0, 0}}), "out-of-bounds");
    EXPECT_EQ(run(Translate{{near}, {1e308, 0, 0}}), "out-of-bounds");
    EXPECT_EQ(run(Translate{{near}, {NAN, 0, 0}}), "invalid");
    EXPECT_EQ(run(Turn{{near}, Vec3{0}}), "invalid");
    EXPECT_EQ(run(Turn{{near}, up, unlimited}), "invalid");
    EXPECT_EQ(run(Turn{{far}, up, 180, {-5, 0, 0}}), "out-of-bounds");
    EXPECT_EQ(run(Demolish{{}}), "invalid");
    EXPECT_EQ(run(Demolish{{near}}, Actor::as(PlayerId{4})), "invalid");
}

TEST_F(Judge, AnIdCountsOnceAndIsNeverReused) {
    const ObjectId id = place({});
    EXPECT_EQ(run(Translate{{id, id}, up}), "ok");
    EXPECT_EQ(world.solid(id).value().position, up);
    EXPECT_EQ(run(Demolish{{id, id}}), "ok");
    EXPECT_EQ(run(Demolish{{id}}), "invalid");
    EXPECT_GT(place({}), id);
}

TEST_F(Judge, MovesAndQuarterTurnsComeBackToTheSameBits) {
    Random random(1);
    const std::vector<ObjectId> ids = scenes::place(world, random_solids(random, 30, 20'000));
    const auto before = contents(world);
    for (int round = 0; round < cases(50); ++round) {
        const Turn turn{ids, random.axis(), 90, random.vector(-20'000, 20'000)};
        const Vec3 offset = random.vector(-900, 900);
        for (const Command& command :
             std::vector<Command>{Translate{ids, offset}, turn, turn, turn, turn, Translate{ids, -offset}}) {
            ASSERT_EQ(run(command), "ok");
        }
        ASSERT_EQ(contents(world), before);
    }
}

TEST_F(Judge, ATurnGoesRoundItsPivot) {
    const ObjectId id = place({.solid = block({3, 1, 1})});
    EXPECT_EQ(run(Turn{{id}, {0, 5, 0}, 90, {1, 0, 1}}), "ok");
    EXPECT_EQ(world.solid(id), block({1, 1, -1}, Vec3{2}, Rotation::about(up, 90)));
}

TEST_F(Judge, InAHeldWorldRolesDecideWhoEditsWhat) {
    const Actor owner = join("olga", Role::owner);
    const Actor member = join("mia", Role::member);
    const Actor other = join("max", Role::member);
    const Actor visitor = join("vic", Role::visitor);
    const ObjectId guarded = place({}, member);
    const ObjectId open = place({.is_protected = false}, member);
    const ObjectId given = place({}, Actor::game_for(other.player()));
    EXPECT_EQ(run(PlaceParts{{Part()}}, visitor), "not-allowed");
    EXPECT_EQ(run(Translate{{open}, up}, visitor), "not-allowed");
    EXPECT_EQ(run(Translate{{open}, up}, other), "ok");
    EXPECT_EQ(run(Translate{{given}, up}, other), "ok");
    EXPECT_EQ(run(Translate{{open, guarded}, up}, other), "not-allowed");
    EXPECT_EQ(run(Demolish{{guarded}}, other), "not-allowed");
    EXPECT_EQ(run(Turn{{guarded}}, member), "ok");
    EXPECT_EQ(run(Translate{{guarded}, up}, Actor::game_for(visitor.player())), "ok");
    EXPECT_EQ(world.part(guarded).value().placed_by, member.player());
    EXPECT_EQ(run(Demolish{{guarded}}, owner), "ok");
    EXPECT_EQ(run(Join{{"mia", Role::owner}}, owner), "not-allowed");
}

TEST_F(Judge, InAMatchEveryPlayerEditsTheirOwn) {
    rules.held = false;
    const Actor owner = join("olga", Role::owner);
    const Actor visitor = join("vic", Role::visitor);
    const ObjectId id = place({.placed_by = owner.player()}, visitor);
    EXPECT_EQ(run(Demolish{{id}}, owner), "not-allowed");
    EXPECT_EQ(run(Demolish{{id}}, visitor), "ok");
}

TEST_F(Judge, NothingIsPutWhereACharacterStands) {
    world.set_character(join("mia", Role::member).player(), Vec3{0, 2, 0});
    EXPECT_EQ(run(PlaceParts{{{.solid = block({1, 3, 0})}}}), "blocked");
    const ObjectId underfoot = place({.solid = block({0, 1, 0})});
    EXPECT_EQ(run(Translate{{underfoot}, up}), "blocked");
}

TEST_F(Judge, TheEarlierStepRefusesFirst) {
    rules.game.rules.max_objects = 1;
    const Actor visitor = join("vic", Role::visitor);
    const ObjectId id = place({.solid = block({9, 1, 9})});
    world.set_character(visitor.player(), Vec3{0});
    EXPECT_EQ(run(PlaceParts{{{.transparency = 2}}}, visitor), "invalid");
    EXPECT_EQ(run(PlaceParts{{Part()}}, visitor), "not-allowed");
    EXPECT_EQ(run(PlaceParts{{Part()}}), "blocked");
    EXPECT_EQ(run(PlaceParts{{{.solid = block({9, 1, 9})}}}), "world-full");
    EXPECT_EQ(run(Translate{{id}, up}), "ok");
}

TEST(Refusal, ALongDetailIsCutBetweenCharacters) {
    EXPECT_EQ(Refusal(Reason::invalid, std::string(63, 'x') + "éé").detail, std::string(63, 'x') + "é");
}

}  // namespace trowel::test
