#include "yard.hpp"

#include <trowel/world/ground.hpp>

namespace trowel::test {
namespace {

Heights random_hills(Random& random) {
    Heights heights{.spacing = 3, .columns = 12, .values = std::vector<double>(144)};
    std::ranges::generate(heights.values, [&] { return random.between(-3, 3); });
    return heights;
}

double height_at(const Heights& heights, const Vec3& point) {
    const Vec3 cells = (point - heights.corner(0, 0)) / heights.spacing;
    const auto column = static_cast<std::size_t>(cells.x);
    const auto row = static_cast<std::size_t>(cells.z);
    const Vec3 within = glm::fract(cells);
    const double low = heights.corner(column, row).y;
    const double high = heights.corner(column + 1, row + 1).y;
    const double third = (within.x > within.z ? heights.corner(column + 1, row) : heights.corner(column, row + 1)).y;
    return low + (third - low) * std::max(within.x, within.z) + (high - third) * std::min(within.x, within.z);
}

}  // namespace

TEST(Hills, ARayStopsWhereItFirstMeetsTheTriangles) {
    Random random(3);
    const Heights heights = random_hills(random);
    const HeightField ground(heights);
    for (int trial = 0; trial < cases(500); ++trial) {
        const Ray ray =
            ray_toward(random.vector(-15, 15) + up * 20.0, random.vector(-15, 15) * Vec3{1, 0, 1} - up * 4.0);
        const Hit hit = ground.cast_ray(ray, unlimited).value();
        EXPECT_NEAR(hit.point.y, height_at(heights, hit.point), 1e-6);
        for (int step = 0; step < 100; ++step) {
            const Vec3 point = ray.at(hit.distance * step / 100);
            ASSERT_GT(point.y, height_at(heights, point));
        }
    }
}

TEST(Hills, ThereIsNoGroundInAHoleOrBeyondTheEdge) {
    const HeightField ground(hillside());
    EXPECT_TRUE(is_near(ground_under(ground, {4, 0, 0})->normal, glm::normalize(Vec3{-1, 4, 0})));
    EXPECT_FALSE(ground_under(ground, {-5, 0, 11}));
    EXPECT_FALSE(ground_under(ground, {17, 0, 0}));
    EXPECT_FALSE(ground.sweep(Cluster({block({-8, 9, 8})}), Vec3{0}, -up, 100));
}

TEST(Hills, ABlockComesToRestOnASlopeAndRisesOutOfIt) {
    const HeightField ground(hillside());
    const Cluster cube({block({4, 10, 0})});
    EXPECT_NEAR(ground.sweep(cube, Vec3{0}, -up, 100)->distance, 7.75, 1e-3);
    EXPECT_NEAR(ground.sweep(cube, {-14, -8, 0}, {1, 0, 0}, 100)->distance, 13, 1e-2);
    EXPECT_NEAR(ground.distance_to_free(cube, up * -40.0, up, 100).value(), 32.25, 1e-3);
    EXPECT_FALSE(ground.distance_to_leave(cube, Vec3{0}, up));
}

TEST(Hills, ADroppedBlockEndsUpWithNoPointUnderTheGround) {
    Random random(4);
    const Heights heights = random_hills(random);
    const HeightField ground(heights);
    for (int trial = 0; trial < cases(100); ++trial) {
        const Solid solid = block(random.vector(-10, 10) + up * 30.0, random.vector(0.5, 5));
        const Bounds bounds = bounds_of(solid);
        const double bottom = bounds.low.y - ground.sweep(Cluster({solid}), Vec3{0}, -up, 100)->distance;
        double highest = -unlimited;
        CellRange{{0, 0, 0}, {50, 0, 50}}.for_each([&](const Cell& step) {
            highest = std::max(highest, height_at(heights, glm::mix(bounds.low, bounds.high, Vec3(step) / 50.0)));
        });
        EXPECT_GT(bottom, highest - touch_tolerance);
        EXPECT_LT(bottom, highest + 0.25);
    }
}

}  // namespace trowel::test
