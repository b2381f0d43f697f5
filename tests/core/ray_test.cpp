#include "scenes/oracle.hpp"
#include "support.hpp"

#include <trowel/geometry/ray_cast.hpp>

namespace trowel::test {

TEST(Ray, AgreesWithTheOracleForEveryShape) {
    Random random(1);
    int hits = 0;
    for (int index = 0; index < cases(1800); ++index) {
        const Solid solid = random.solid(static_cast<Shape>(index % shape_count), 1);
        const Vec3 direction = random.chance(0.3) ? random.axis() : random.direction();
        const Ray ray{random.vector(-2, 2) - direction * random.between(0, 8), direction};
        const oracle::Body body(solid);
        const oracle::Pair pair(oracle::Body(ray.origin), body);
        const oracle::Crossing crossing = pair.cross(direction);
        if (std::abs(crossing.deepest) < 1e-5) {
            continue;
        }
        const auto hit = cast_ray(ray, unlimited, solid);
        ASSERT_EQ(hit.has_value(), crossing.deepest > 0 && pair.depth() < 0) << solid;
        if (hit) {
            ++hits;
            EXPECT_NEAR(hit->distance, crossing.first_touch, 1e-6) << solid;
            EXPECT_NEAR(glm::length(hit->normal), 1, 1e-9);
            EXPECT_NEAR(body.reach(hit->normal), glm::dot(hit->normal, ray.at(hit->distance)), 1e-6) << solid;
            EXPECT_FALSE(cast_ray(ray, hit->distance - 1e-6, solid));
        }
    }
    EXPECT_GT(hits, cases(200));
}

TEST(Ray, FindsTheSmallestBallFromAcrossTheWorld) {
    const Solid speck{Shape::ball, Vec3{100'000}, Vec3{0.001}};
    const auto hit = cast_ray(ray_toward(Vec3{-100'000}, speck.position), unlimited, speck);
    EXPECT_NEAR(hit.value().distance, 200'000 * std::sqrt(3.0) - 0.0005, 1e-6);
}

TEST(Bounds, AreTheLeastRoundEveryShape) {
    Random random(2);
    for (int index = 0; index < cases(600); ++index) {
        const Solid solid = random.solid(10);
        const oracle::Body body(solid);
        const Vec3 direction = random.direction();
        EXPECT_TRUE(is_near(bounds_of(solid).low, body.bounds().low));
        EXPECT_TRUE(is_near(bounds_of(solid).high, body.bounds().high));
        EXPECT_NEAR(reach_of(solid, direction), body.reach(direction), 1e-9);
    }
}

}  // namespace trowel::test
