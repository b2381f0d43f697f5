#include "scenes/brute_force.hpp"
#include "support.hpp"

#include <trowel/tools/dragger.hpp>

namespace trowel::test {
namespace {

/// Drags a 2-cube, held at the middle of its top, and answers where its centre comes to rest.
Vec3 drag_cube(const std::vector<Solid>& solids, const Ray& pointer, const DragOptions& options = {}) {
    World world;
    scenes::place(world, solids);
    const Vec3 start{40, 1, 40};
    return start + Dragger::grab(world, {add(world, block(start))}, start + up).value().follow(pointer, options);
}

constexpr Solid thin_roof{.position = {0, 4.1, 0}, .size = {10, 0.2, 10}};
constexpr Solid east_wall{.position = {5.5, 5, 0}, .size = {1, 10, 10}};

}  // namespace

TEST(Dragger, TheOffsetMovesInStepsOfTheIncrement) {
    EXPECT_TRUE(is_near(drag_cube({}, down_onto(3.2, -7.3)), {3, 1, -7.5}));
    EXPECT_TRUE(is_near(drag_cube({}, down_onto(3.2, -7.3), {.increment = 0}), {3.2, 1, -7.3}));
}

TEST(Dragger, LandsUnderARoofWhenTheFloorThereIsAimedAt) {
    EXPECT_TRUE(is_near(drag_cube({thin_roof}, ray_toward({20, 3, 0}, {0, 0, 0})), {0, 1, 0}));
    EXPECT_TRUE(is_near(drag_cube({thin_roof}, down_onto(0, 0)), {0, 5.2, 0}));
}

TEST(Dragger, RisesToTheFirstGapThatFits) {
    const std::vector shelves{block({0, 1.5, 0}, {4, 0.2, 4}), block({0, 3.5, 0}, {4, 0.2, 4}),
                              block({0, 5.7, 0}, {4, 0.2, 4}), block({0, 20, 0}, {4, 0.2, 4})};
    EXPECT_TRUE(is_near(drag_cube(shelves, ray_toward({20, 1, 0}, {0, 0, 0})), {0, 4.6, 0}));
}

TEST(Dragger, AimedLowAtAWallItStandsOnTheGroundAgainstIt) {
    const Ray low{{0, 0.5, 0}, {1, 0, 0}};
    EXPECT_TRUE(is_near(drag_cube({east_wall}, low), {4, 1, 0}));
    const Solid platform = block({0, 1, 0}, {10, 2, 10});
    EXPECT_TRUE(is_near(drag_cube({east_wall, platform}, {{0, 2.5, 0}, {1, 0, 0}}), {4, 3, 0}));
}

TEST(Dragger, ClingsToAWallAndStandsOffWhatSticksOutOfIt) {
    const Ray high{{0, 7.1, 0.2}, {1, 0, 0}};
    EXPECT_TRUE(is_near(drag_cube({east_wall}, high), {4, 6, 0}));
    EXPECT_TRUE(is_near(drag_cube({east_wall, block({4.75, 6, 0}, {0.5, 0.5, 0.5})}, high), {3.5, 6, 0}));
    EXPECT_TRUE(is_near(drag_cube({east_wall, block({2.5, 6, 0}, {5, 0.5, 0.5})}, high), {4, 7.25, 0}));
}

TEST(Dragger, HangsFromACeilingUnlessThereIsNoRoom) {
    EXPECT_TRUE(is_near(drag_cube({thin_roof}, {{1, 1, 1}, up}), {1, 3, 1}));
    EXPECT_TRUE(is_near(drag_cube({moved(thin_roof, -2.5 * up)}, {{1, 1, 1}, up}), {1, 2.7, 1}));
}

TEST(Dragger, OnASlopeItKeepsToTheGrid) {
    EXPECT_TRUE(is_near(drag_cube({{Shape::wedge, {0, 4, 0}, Vec3{8}}}, down_onto(0.1, 1.1)), {0, 7, 1}));
}

TEST(Dragger, ALongPlankAimedAtASlopeOrABallIndoorsStaysIndoors) {
    for (const Shape shape : {Shape::wedge, Shape::ball}) {
        World world;
        scenes::place(world, std::vector{block({0, 6.1, 0}, {60, 0.2, 60}), Solid{shape, {0, 0.5, 0}, Vec3{1}}});
        const ObjectId plank = add(world, block({100, 0.5, 0}, {2, 1, 32}));
        const Vec3 offset = Dragger::grab(world, {plank}, {100, 1, 0}).value().follow({{0, 5, -0.3}, -up}, {0});
        EXPECT_TRUE(is_near(offset, {-100, 1, -0.3}));
    }
}

TEST(Dragger, AStepUphillNeverPutsATinyPartThroughAThinRoof) {
    World world;
    add(world, {.position = {0, 10, 0}, .size = {10, 0.01, 10}, .rotation = Rotation::about({0, 0, 1}, 45)});
    const ObjectId speck = add(world, block({20, 0.05, 0}, Vec3{0.1}));
    const Vec3 offset = Dragger::grab(world, {speck}, {20, 0.1, 0}).value().follow(down_onto(0.6, 0), {1});
    EXPECT_TRUE(is_near(offset, {-19, 11.05 + 0.005 * std::sqrt(2.0), 0}));
}

TEST(Dragger, AimedLowAtALeaningWallItStandsOnTheGroundAgainstIt) {
    World world;
    add(world, {Shape::wedge, {0, 10, 0}, {20, 20, 10}});
    const ObjectId post = add(world, block({100, 4, 0}, {2, 8, 2}));
    EXPECT_TRUE(
        is_near(Dragger::grab(world, {post}, {100, 8, 0}).value().follow({{0, 0.5, -30}, {0, 0, 1}}), {-100, 0, -6}));
}

TEST(Dragger, AHollowBuildFallsRoundWhatIsAimedAt) {
    World world;
    add(world, block({100, 5, 0}, {2, 10, 2}));
    const std::vector<ObjectId> ring = scenes::place(world, std::vector{block({-3, 1, 0}), block({3, 1, 0})});
    EXPECT_EQ(Dragger::grab(world, ring, {0, 2, 0}).value().follow(down_onto(100, 0)), Vec3(100, 0, 0));
}

TEST(Dragger, InAnEmptySkyTheGrabbedPointStaysUnderThePointer) {
    for (const Vec3& target : {Vec3{40, 30, 40}, Vec3{55, 12, 40}, Vec3{40, 500, 500}, Vec3{40, 40, -300}}) {
        const Ray pointer = ray_toward({40, 10, 0}, target);
        const Vec3 held = drag_cube({}, pointer, {.increment = 0}) + up;
        EXPECT_TRUE(is_near(glm::normalize(held - pointer.origin), pointer.direction));
    }
    EXPECT_TRUE(is_near(drag_cube({}, ray_toward({40, 10, 0}, {55, 12, 40})), {55, 11, 40}));
}

TEST(Dragger, NothingOrAMissingObjectCannotBeGrabbed) {
    World world;
    EXPECT_FALSE(Dragger::grab(world, {}, Vec3{0}));
    EXPECT_FALSE(Dragger::grab(world, {add(world, Solid()), ObjectId{9}}, Vec3{0}));
}

TEST(Dragger, AGamesOwnSceneryIsAimedAtAndBumpedInto) {
    World world;
    world.add_scenery(std::make_shared<oracle::BruteForce>(std::vector{block({0, 2, 0}, Vec3{4})}));
    Dragger dragger = Dragger::grab(world, {add(world, block({9, 1, 0}))}, {9, 2, 0}).value();
    EXPECT_TRUE(is_near(dragger.follow(down_onto(0, 0)), {-9, 4, 0}));
    EXPECT_TRUE(is_near(dragger.follow(down_onto(2.5, 0)), {-6.5, 4, 0}));
}

TEST(Dragger, AnyDragOverlapsNothingAndOneAimedAtAFloorTouchesSomething) {
    int floors = 0;
    int others = 0;
    for (int seed = 0; seed < cases(40); ++seed) {
        Random random(static_cast<std::uint64_t>(seed));
        const Vec3 center{seed % 4 == 0 ? 99'900 : 0, 5, 0};
        World world;
        const Cluster built = world.cluster(scenes::place(world, random_solids(random, 40, 9, center))).value();
        const oracle::BruteForce others_solids({built.solids().begin(), built.solids().end()});
        const auto count = 1 + static_cast<std::size_t>(random.below(12));
        const std::vector<ObjectId> ids = scenes::place(world, random_solids(random, count, 3, center));
        const Cluster selection = world.cluster(ids).value();
        Dragger dragger = Dragger::grab(world, ids, selection.origin()).value();
        for (int step = 0; step < 15; ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            const Ray pointer = ray_toward(center + random.vector(-20, 20) + up * 16.0, center + random.vector(-9, 9));
            const Vec3 offset = dragger.follow(pointer, {random.chance(0.5) ? 0.5 : 0, 60});
            const double height = selection.bounds().low.y + offset.y;
            ASSERT_GT(height, -1.001 * touch_tolerance);
            const auto below = others_solids.sweep(selection, offset, -up, 0.01);
            ASSERT_FALSE(below && below->overlapping);
            const auto hit = Surroundings(world, ids).cast_ray(pointer, 60);
            if (hit && hit->normal.y >= 0.5) {
                ++floors;
                ASSERT_TRUE(height < touch_tolerance || (below && below->distance < touch_tolerance));
            } else {
                ++others;
            }
        }
    }
    EXPECT_GT(std::min(floors, others), cases(100));
}

TEST(Dragger, AnyDragAgreesWithOneAmongBruteForceObstacles) {
    for (int seed = 0; seed < cases(15); ++seed) {
        Random random(static_cast<std::uint64_t>(seed));
        const std::vector<Solid> selection = random_solids(random, 6, 3);
        World indexed;
        const Cluster built = indexed.cluster(scenes::place(indexed, random_solids(random, 40, 9, up * 5.0))).value();
        World slow;
        slow.add_scenery(
            std::make_shared<oracle::BruteForce>(std::vector(built.solids().begin(), built.solids().end())));
        Dragger dragger = Dragger::grab(indexed, scenes::place(indexed, selection), Vec3{0}).value();
        Dragger expected = Dragger::grab(slow, scenes::place(slow, selection), Vec3{0}).value();
        for (int step = 0; step < 15; ++step) {
            const Ray pointer = ray_toward(random.vector(-20, 20) + up * 21.0, random.vector(-9, 9));
            const Vec3 offset = dragger.follow(pointer);
            const Vec3 right = expected.follow(pointer);
            // A rise may end with a part that it is leaving still up to the tolerance deep, or just clear of it. Which
            // depends on the order in which overlaps are met, and at a glancing angle the two places are further apart.
            const auto between = direction_of(offset - right);
            const double apart = glm::distance(offset, right);
            ASSERT_TRUE(apart <= touch_tolerance ||
                        (apart < 20 * touch_tolerance &&
                         !Surroundings(slow, slow.part_ids()).sweep(Cluster(selection), right, *between, 0.99 * apart)))
                << seed << ' ' << step << ' ' << apart;
        }
    }
}

}  // namespace trowel::test
