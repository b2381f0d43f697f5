#include "yard.hpp"

#include <trowel/geometry/contact.hpp>

namespace trowel::test {
namespace {

class Walking : public Yard {
protected:
    Walking() {
        rules.game = village();
        set_up();
    }

    [[nodiscard]] Walker walker() const { return {character_settings, 20}; }
    void stand(const Vec3& feet) { state = walker().stand_at(world, feet); }

    Vec3 walk(const Vec3& way, double seconds, bool jumps = false) {
        for (int tick = 0; tick < std::lround(seconds * ticks_per_second); ++tick) {
            state = walker().step(world, state, MoveInput::along(way, jumps && tick == 0));
            highest = std::max(highest, state.feet.y);
        }
        return state.feet;
    }

    CharacterSettings character_settings;
    CharacterState state{.footing = Footing::ground};
    double highest = 0;
};

}  // namespace

TEST_F(Walking, GoesAtItsSpeedAndNoFasterAslant) {
    EXPECT_TRUE(is_near(walk(east, 1), {4.8, 0, 0}));
    const CharacterState aslant = walker().step(world, state, {127, 127});
    EXPECT_NEAR(glm::distance(aslant.feet, state.feet), 4.8 / 60, 1e-8);
}

TEST_F(Walking, JumpsItsHeightAndOnlyFromItsFeet) {
    walk({}, 0.2, true);
    EXPECT_TRUE(is_near(walk({}, 1, true), Vec3{0}));
    EXPECT_NEAR(highest, 1, 0.002);
    EXPECT_EQ(state.footing, Footing::ground);
}

TEST_F(Walking, StepsOntoALedgeAndMustJumpOntoAHigherOne) {
    add(world, block({3, 0.25, 0}, {4, 0.5, 4}));
    add(world, block({7, 0.55, 0}, {4, 1.1, 4}));
    EXPECT_TRUE(is_near(walk(east, 2), {4.7, 0.5, 0}, 0.002));
    EXPECT_NEAR(walk(east, 0.8, true).y, 1.1, 1e-6);
}

TEST_F(Walking, ClimbsStairsAndComesDownThemOnItsFeet) {
    for (int step = 0; step < 8; ++step) {
        add(world, block({6 + 0.2 * step, 0.15 + 0.3 * step, 0}, {10 - 0.4 * step, 0.3, 2}));
    }
    EXPECT_NEAR(walk(east, 1.5).y, 2.4, 1e-6);
    for (int tick = 0; tick < 100; ++tick) {
        walk(-east, tick_seconds);
        ASSERT_EQ(state.footing, Footing::ground) << tick;
    }
    EXPECT_NEAR(state.feet.y, 0, 1e-6);
}

TEST_F(Walking, ClimbsARampButNotASteeperSlope) {
    add(world, {Shape::wedge, {0, 2, 3}, {2, 4, 4}});
    add(world, block({0, 2, 10}, {2, 4, 10}));
    add(world, {Shape::wedge, {10, 4, 3}, {2, 8, 4}});
    EXPECT_TRUE(is_near(walk({0, 0, 1}, 1.5), {0, 4, 7.2}, 0.1));
    stand({10, 0, 0});
    EXPECT_LT(walk({0, 0, 1}, 3).y, 0.01);
}

TEST_F(Walking, StepsOverLowThingsThatAreRoundOrSteep) {
    add(world, {Shape::wedge, {0, 0.1, 2}, {60, 0.2, 0.1}});
    add(world, {Shape::cylinder, {0, 0.2, 4}, {60, 0.4, 0.4}});
    add(world, {Shape::ball, {0, 0.2, 6}, Vec3{0.4}});
    add(world, {Shape::cylinder, {0, 0, 8}, {60, 0.4, 0.4}});
    add(world, {Shape::cylinder, {0, 1, 12}, {60, 2, 2}});
    EXPECT_TRUE(is_near(walk({0, 0, 1}, 5), {0, 0, 11 - character_settings.radius}, 0.02));
    EXPECT_NEAR(highest, 0.4, 0.01);
}

TEST_F(Walking, StepsOntoARampFromItsSide) {
    add(world, {Shape::wedge, {4, 1.5, 1.7}, {6, 3, 4}});
    EXPECT_TRUE(is_near(walk(east, 1), {4.8, 0.45, 0}, 0.15));
}

TEST_F(Walking, ClimbsATrussHangsOnItAndGetsOffAtTheTop) {
    add(world, {Shape::truss, {2, 4, 0}, {2, 8, 2}});
    add(world, block({13, 4, 0}, {20, 8, 4}));
    const Vec3 halfway = walk(east, 1.5);
    EXPECT_GT(halfway.y, 3);
    EXPECT_EQ(walk({}, 1), halfway);
    EXPECT_NEAR(walk(east, 3).y, 8, 1e-6);
    EXPECT_GT(state.feet.x, 3);
}

TEST_F(Walking, PassesThroughADoorwayButNotAWall) {
    std::ranges::for_each(cabin("doorway"), [&](const Command& command) { make(command); });
    stand({-3, 0, 3});
    EXPECT_TRUE(is_near(walk(east, 2), {-0.4, 0, 3}, 0.002));
    // A little off its middle, and over the floor's edge under the lintel.
    stand({-3, 0, 1.3});
    const Vec3 inside = walk(east, 3);
    EXPECT_NEAR(inside.x, 3.6, 0.002);
    EXPECT_NEAR(inside.y, 0.2, 1e-6);
}

TEST_F(Walking, SlidesAlongAWallOfManyPiecesWithoutCatching) {
    for (int z = 0; z < 10; ++z) {
        make(piece("wall", {0, 0, z}));
    }
    stand({-0.4, 0, 0.5});
    EXPECT_NEAR(walk({1, 0, 1}, 4).z, 0.5 + 4 * 4.8 * std::sqrt(0.5), 0.1);
}

TEST_F(Walking, NeverTunnelsHoweverFast) {
    character_settings.speed = 1000;
    add(world, block({5.025, 1, 0}, {0.05, 2, 50}));
    EXPECT_NEAR(walk(east, 1).x, 4.7, 0.002);
    add(world, block({-50, 10, 0}, {5, 0.002, 5}));
    stand({-50, 900, 0});
    EXPECT_NEAR(walk({}, 20).y, 10.001, 1e-6);
}

TEST_F(Walking, BacksOutOfASharpCornerAndJumpsOutOfACleft) {
    for (const double side : {-1.0, 1.0}) {
        add(world, block({5, 1, side}, {12, 2, 0.2}, Rotation::about(up, 12 * side)));
        add(world, block({0, 3, 30 + side}, {4, 8, 0.2}, Rotation::about(east, 20 * side)));
    }
    EXPECT_GT(walk(east, 3).x, 6);
    EXPECT_LT(walk(-east, 3).x, 0);
    stand({0, 6, 30});
    const double wedged = walk({}, 3).y;
    EXPECT_GT(wedged, 0.5);
    EXPECT_GT(walk({}, 0.25, true).y, wedged + 0.8);
}

TEST_F(Walking, GoesThroughAPartThatDoesNotCollide) {
    make(PlaceParts{{{.solid = block({2, 1, 0}), .collides = false}}});
    EXPECT_TRUE(is_near(walk(east, 1), {4.8, 0, 0}));
}

TEST_F(Walking, StepsOutOfWhatHasComeToOverlapIt) {
    make(piece("floor", {0, 0, 0}));
    state.feet = {1, 0, 1};
    EXPECT_TRUE(is_near(walk({}, tick_seconds), {1, 0.2, 1}));
    add(world, block({1.2, 5, 1}, {0.2, 10, 10}));
    EXPECT_TRUE(is_near(walk({}, tick_seconds), {0.8, 0.2, 1}, 0.002));
}

TEST_F(Walking, IsNeverPushedThroughAWallOrARoof) {
    std::ranges::for_each(cabin("wall"), [&](const Command& command) { make(command); });
    add(world, block({-2.1, 2, 2}, Vec3{4}));
    state.feet = {-0.6, 0, 2};
    EXPECT_LT(walk(east, 0.3).x, 0.9);
    EXPECT_GT(std::max(state.feet.y, std::abs(state.feet.z - 2)), 2);
    add(world, block({2, 1.1, 2}, {3.7, 1.7, 3.7}));
    state = {{3, 0.2, 3}, 0, Footing::ground};
    EXPECT_TRUE(is_near(walk(east, 1), {3.6, 0.2, 3}, 0.002));
}

TEST_F(Walking, FollowsHillsAndFallsThroughAHole) {
    rules.game.ground.heights = hillside();
    set_up();
    stand({-6, 0, -2});
    const Vec3 uphill = walk(east, 2.5);
    EXPECT_TRUE(is_near(uphill, {6, 6.3 / 4, -2}, 0.05));
    stand({-8, 0, -2});
    EXPECT_LT(walk({0, 0, 1}, 2.4).y, -1);
}

TEST(RandomWalks, NeverEndInsideAnythingOrStuck) {
    const CharacterSettings character_settings;
    const Walker walker(character_settings, 20);
    for (int seed = 0; seed < cases(40); ++seed) {
        Random random(static_cast<std::uint64_t>(seed));
        const Vec3 center = seed % 4 == 0 ? Vec3{90'000, 0, -90'000} : Vec3{0};
        std::vector<Solid> solids = random_solids(random, 70, 12, center);
        for (Solid& solid : solids) {
            solid.position.y = std::abs(solid.position.y) / 4;
        }
        World world;
        scenes::place(world, solids);
        CharacterState state = walker.stand_at(world, center);
        MoveInput input;
        double walked = 0;
        for (int tick = 0; tick < 1500; ++tick) {
            if (tick % 25 == 0) {
                input = MoveInput::along(random.direction() + (center - state.feet) / 25.0, random.chance(0.3));
            }
            const Vec3 before = std::exchange(state, walker.step(world, state, input)).feet;
            const Vec3 step = state.feet - before;
            walked += std::hypot(step.x, step.z);
            const Solid body = character_settings.body_at(state.feet);
            const auto is_inside = [&](const Solid& solid) { return overlaps(body, solid); };
            ASSERT_TRUE(std::ranges::none_of(solids, is_inside)) << "seed " << seed << ", tick " << tick;
            ASSERT_GE(state.feet.y, -touch_tolerance) << "seed " << seed << ", tick " << tick;
            // A longer step would be one out of something.
            ASSERT_LT(std::hypot(step.x, step.z), 0.3) << "seed " << seed << ", tick " << tick;
        }
        EXPECT_GT(walked, 15) << "seed " << seed;
    }
}

TEST(ContactNormals, AreThoseOfAPlaneThatPartsTheTwoShapes) {
    Random random(5);
    int contacts = 0;
    for (int trial = 0; trial < cases(3000); ++trial) {
        const Solid obstacle = random.solid(1);
        const Vec3 direction = random.direction();
        const Solid mover = moved(random.solid(1), -direction * 15.0);
        if (const auto contact = sweep(mover, direction, 30, obstacle)) {
            ++contacts;
            const Solid arrived = moved(mover, direction * contact->distance);
            const double gap = -reach_of(arrived, -contact->normal) - reach_of(obstacle, contact->normal);
            ASSERT_NEAR(gap, 0, 0.005) << mover << " against " << obstacle;
        }
    }
    EXPECT_GT(contacts, 2000);
}

}  // namespace trowel::test
