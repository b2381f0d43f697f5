#include "scenes/oracle.hpp"
#include "support.hpp"

#include <trowel/tools/ghost.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel::test {
namespace {

Solid aim(const std::vector<Solid>& solids, const Ray& ray, const Solid& ghost = {}, double increment = 0.5) {
    World world;
    scenes::place(world, solids);
    return place_ghost(ghost, Surroundings(world).cast_ray(ray, unlimited).value(), increment);
}

}  // namespace

TEST(Ghost, OnTheGroundItsEdgesCountFromTheOrigin) {
    EXPECT_EQ(aim({}, down_onto(3.2, -7.3)), block({3, 1, -7.5}));
    EXPECT_EQ(aim({}, down_onto(3.2, -7.3), block({}, {1, 1.2, 3}), 1).position, Vec3(3.5, 0.6, -7.5));
    EXPECT_EQ(aim({}, down_onto(3.2, -7.3), {}, 0).position, Vec3(3.2, 1, -7.3));
}

TEST(Ghost, IsFlushOnAllSixFacesOfAPartOffTheGrid) {
    const Solid target = block({0.3, 6.3, 0.3}, Vec3{4});
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            Vec3 normal{0};
            normal[axis] = side;
            const Solid ghost = aim({target}, {target.position + Vec3{0.1} + normal * 4.0, -normal});
            EXPECT_TRUE(is_near(ghost.position, target.position + normal * 3.0, 1e-12));
        }
    }
    EXPECT_EQ(aim({target}, {{0, 1, 0}, up}).position.y, 3.3);
}

TEST(Ghost, CountsFromTheNearestCornerOfTheFace) {
    const Solid target = block({0, 1, 0}, {7.3, 2, 7.3});
    const Solid small = block({}, {1.2, 1, 1.2});
    EXPECT_EQ(aim({target}, down_onto(3, -3), small).position, Vec3(3.05, 2.5, -3.05));
    EXPECT_EQ(aim({target}, down_onto(-2.5, 2.1), small).position, Vec3(-2.55, 2.5, 2.05));
}

TEST(Ghost, TakesTheRotationOfATurnedPart) {
    const Solid target = block({0, 10, 0}, {8, 2, 8}, Rotation::about({0, 0, 1}, 30));
    const Vec3 normal{-0.5, std::sqrt(0.75), 0};
    const Solid ghost = aim({target}, {target.position + normal * 9.0 + Vec3{0, 0, 1.1}, -normal});
    EXPECT_EQ(ghost.rotation, target.rotation);
    EXPECT_TRUE(is_near(ghost.position, target.position + normal * 2.0 + Vec3{0, 0, 1}, 1e-7));
}

TEST(Ghost, LiesOnASlopeAndStepsAlongIt) {
    // A slope 5 long, from (y, z) = (0, -2) to (3, 2).
    const Solid ghost = aim({{Shape::wedge, {0, 1.5, 0}, {6, 3, 4}}}, down_onto(1.9, -0.9));
    const Vec3 normal{0, 0.8, -0.6};
    EXPECT_TRUE(is_near(ghost.rotation.matrix() * up, normal));
    EXPECT_TRUE(is_near(ghost.position, Vec3{2, 0, -2} + Vec3{0, 0.6, 0.8} * 1.5 + normal));
}

TEST(Ghost, SitsSquareOnTheVeryTopOfABallOrCylinder) {
    EXPECT_EQ(aim({{Shape::ball, {0, 3, 0}, Vec3{6}}}, down_onto(0.2, -0.1)), block({0, 7, 0}));
    EXPECT_EQ(aim({{Shape::cylinder, {0, 3, 0}, {8.6, 6, 6}}}, down_onto(3.2, 0.2)), block({3.3, 7, 0}));
}

TEST(Ghost, EveryShapeIsFlushWithEveryShapeAndNearThePointer) {
    Random random(1);
    int tried = 0;
    for (int index = 0; index < cases(3000); ++index) {
        World world;
        const Solid target = world.solid(add(world, moved(random.solid(1), up * 50.0))).value();
        const Ray ray = ray_toward(target.position + random.direction() * 20.0, target.position + random.vector(-1, 1));
        const auto hit = Surroundings(world).cast_ray(ray, 25);
        if (!hit) {
            continue;
        }
        ++tried;
        const double increment = random.chance(0.5) ? 0 : 0.5;
        const Solid ghost = place_ghost(random.solid(1), *hit, increment);
        SCOPED_TRACE(testing::Message() << ghost << '\n' << target);
        const bool on_curve =
            target.shape == Shape::ball ||
            (target.shape == Shape::cylinder && std::abs(glm::dot(hit->normal, target.rotation.matrix()[0])) < 0.5);
        const Vec3 normal = on_curve ? ghost.rotation.matrix() * up : hit->normal;
        EXPECT_NEAR(oracle::Body(target).reach(normal), -oracle::Body(ghost).reach(-normal), 1e-6);
        const Vec3 aside = glm::cross(ghost.position - hit->point, normal);
        EXPECT_LT(glm::length(aside), 1.5 * increment + 1e-6);
    }
    EXPECT_GT(tried, cases(1000));
}

}  // namespace trowel::test
