#include "falling.hpp"
#include "scenes/awkward.hpp"

// Loose parts that get in each other's way, or in a neighbour's.
namespace trowel::test {
namespace {

class Plots : public Falling {
protected:
    Plots() {
        submit(room(), SetArea{.area = strip(-10, -1, Access::reserved, ann)});
        bobs_plot = submit(room(), SetArea{.area = strip(0, 9, Access::reserved, bob)}).created.first;
    }

    ObjectId put_as(PlayerId player, const Part& part) {
        const Answer answer = as(player, PlaceParts{{part}});
        EXPECT_FALSE(answer.refusal);
        return answer.created.first;
    }

    /// Down a ramp in Ann's plot, and along x into Bob's.
    ObjectId roll_ball() {
        put_as(ann, {{Shape::wedge, {-12, 3, 0}, {4, 6, 10}, Rotation::about(up, -90)}});
        return put_as(ann, loose({Shape::ball, {-15, 9, 0}, Vec3{3}}, Material::metal));
    }

    PlayerId ann = join("ann");
    PlayerId bob = join("bob");
    ObjectId bobs_plot = ObjectId::none;
};

}  // namespace

TEST_F(Plots, ANeighboursBallDoesNotMoveAPartAtRest) {
    const ObjectId skittle = put_as(bob, loose(block({4, 1, 0}, {1, 2, 1})));
    let_all_rest();
    const ObjectId ball = roll_ball();
    let_all_rest();
    EXPECT_EQ(saved(skittle), Vec3(4, 1, 0));
    EXPECT_GT(saved(ball).x, -7);
}

TEST_F(Plots, NorOneThatIsKeptAwake) {
    const ObjectId skittle = put_as(bob, loose(block({4, 1, 0}, {1, 2, 1})));
    const ObjectId ball = roll_ball();
    double nearest = -unlimited;
    for (int tick = 0; tick < 400; ++tick) {
        submit(room(), SetProperties{{skittle}, {{"material", tick % 2 == 0 ? "brick" : "wood"}}});
        room().step(1);
        nearest = std::max(nearest, now(ball).x);
    }
    let_all_rest();
    EXPECT_NEAR(nearest, 2, 0.2);
    EXPECT_TRUE(is_near(saved(skittle), {4, 1, 0}, 0.01));
}

TEST_F(Plots, NorByWayOfAPartThatItMayMove) {
    as(bob, SetGuest{bobs_plot, ann});
    Part open_to_all = loose({Shape::ball, {3, 1, 0}}, Material::metal);
    open_to_all.is_protected = false;
    const ObjectId go_between = put_as(bob, open_to_all);
    const ObjectId skittle = put_as(bob, loose(block({9, 1, 0}, {1, 2, 1})));
    let_all_rest();
    roll_ball();
    let_all_rest();
    EXPECT_NE(saved(go_between), Vec3(3, 1, 0));
    EXPECT_EQ(saved(skittle), Vec3(9, 1, 0));
}

TEST_F(Plots, ButATrustedGuestsBallDoes) {
    as(bob, SetGuest{bobs_plot, ann});
    as(bob, SetTrust{ann});
    const ObjectId skittle = put_as(bob, loose(block({4, 1, 0}, {1, 2, 1})));
    let_all_rest();
    roll_ball();
    let_all_rest();
    EXPECT_GT(saved(skittle).x, 6);
}

TEST_F(Falling, APileInOneSpotIsStoppedWithinTenSecondsAndCostsNothingAfterARestart) {
    for (const std::size_t count : {500U, 50'000U}) {
        open();
        submit(room(), PlaceParts{std::vector(count, loose(block({0, 5, 0})))});
        for (int tick = 0; tick < 600; ++tick) {
            room().step(1);
            ASSERT_EQ(physics->load().bodies, 0);
        }
        EXPECT_EQ(physics->load().waiting, 0);
        World copy;
        commit(copy, world().contents());
        open(nullptr, std::move(copy));
        events.clear();
        for (int tick = 0; tick < 200; ++tick) {
            room().step(1);
            ASSERT_EQ(physics->load().awake + physics->load().waiting, 0);
        }
        EXPECT_TRUE(events.empty());
    }
}

TEST_F(Falling, AStackOfWideDiscsThatNeverSettlesIsStopped) {
    PlaceParts discs;
    for (int index = 0; index < 300; ++index) {
        const Rotation flat = Rotation::about({0, 0, 1}, 90);
        discs.parts.push_back(loose({Shape::cylinder, up * (1 + 0.06 * index), {0.05, 60, 60}, flat}));
    }
    submit(room(), discs);
    let_all_rest();
}

TEST_F(Falling, AStoppedPileFallsOnceItHasBeenThinnedOut) {
    const IdRange pile = submit(room(), PlaceParts{std::vector(100, loose(block({0, 9, 0})))}).created;
    let_all_rest();
    submit(room(), Demolish{IdRange{pile[6], 94}.ids()});
    let_all_rest();
    for (const ObjectId id : world().part_ids()) {
        EXPECT_LT(world().bounds(id).low.y, 8) << world().solid(id).value();
    }
}

TEST_F(Falling, AHugePileDoesNotKeepAnothersPartHanging) {
    as(join("ann"), PlaceParts{std::vector(50'000, loose(block({0, 5, 0})))});
    const ObjectId id = as(join("bob"), PlaceParts{{loose(block({20, 5, 0}), Material::mud)}}).created.first;
    room().step(120);
    EXPECT_NEAR(saved(id).y, 1, 0.01);
}

TEST_F(Falling, PartsThatRainIntoACrowdAreHaltedAndTheOneBesideThemIsNot) {
    submit(room(), PlaceParts{std::vector(3000, Part{block({0, 1, 0}, {40, 2, 40})})});
    PlaceParts rain;
    CellRange{{-5, 0, -5}, {4, 0, 4}}.for_each(
        [&](const Cell& cell) { rain.parts.push_back(loose(block(Vec3(cell) * 3.0 + up * 8.0), Material::mud)); });
    submit(room(), rain);
    const ObjectId beside = put(loose(block({60, 41, 0}), Material::mud));
    room().step(60);
    EXPECT_NEAR(now(beside).y, 31, 0.3);
    EXPECT_LT(physics->load().awake, 20);
    EXPECT_GT(physics->load().waiting, 80);
}

// The slow suite runs this under valgrind, since Jolt is not built with our sanitizers.
TEST_F(Falling, AwkwardBuildsFallWithinEveryLimit) {
    for (int seed = 0; seed < cases(scenes::layout_count); ++seed) {
        open();
        const auto layout = static_cast<scenes::Layout>(seed % scenes::layout_count);
        const auto solids = scenes::awkward_build(layout, 60, up * 3.0, static_cast<std::uint64_t>(seed));
        submit(room(), PlaceParts{scenes::parts_of(solids, false)});
        room().step(90);
        EXPECT_LE(physics->load().awake, game.physics.max_awake);
        for (const ObjectId id : world().part_ids()) {
            ASSERT_TRUE(is_within_limits(now(id))) << name_of(layout);
        }
    }
}

}  // namespace trowel::test
