#include "scenes/brute_force.hpp"
#include "support.hpp"

#include <trowel/geometry/ray_cast.hpp>
#include <trowel/world/surroundings.hpp>
#include <trowel/world/transaction.hpp>

#include <algorithm>

namespace trowel::test {
namespace {

/// A world of every shape, high above the ground, whose tree has been built in bulk and then edited.
class EditedWorld : public testing::TestWithParam<double> {
protected:
    EditedWorld() {
        const std::vector<ObjectId> ids = scenes::place(world, random_solids(random, 400, 25, center));
        for (const Solid& solid : random_solids(random, 300, 25, center)) {
            const ObjectId id = ids[static_cast<std::size_t>(random.below(400))];
            commit(world, {.parts = {{id, random.chance(0.2) ? std::nullopt : std::optional(Part{.solid = solid})}}});
        }
    }

    [[nodiscard]] std::vector<Solid> all_but(const std::vector<ObjectId>& ignored) const {
        std::vector<Solid> solids;
        for (const auto& [id, part] : contents(world)) {
            if (std::ranges::find(ignored, id) == ignored.end()) {
                solids.push_back(part.solid);
            }
        }
        return solids;
    }

    std::vector<ObjectId> some_ids(int most) {
        const std::vector<ObjectId> ids = world.part_ids();
        const auto first = ids.begin() + random.below(200);
        return {first, first + 1 + random.below(most)};
    }

    Vec3 any_direction() { return random.chance(0.5) ? random.axis() : random.direction(); }

    Random random{1};
    Vec3 center{GetParam(), 1000 + GetParam() * 0.9, -GetParam()};
    World world;
};

}  // namespace

TEST_P(EditedWorld, ARayFindsTheNearestOfAllSolids) {
    const std::vector<ObjectId> ignored = some_ids(100);
    const Surroundings surroundings(world, ignored);
    const oracle::BruteForce brute_force(all_but(ignored));
    int hits = 0;
    for (int index = 0; index < cases(2000); ++index) {
        const Ray ray{center + glm::round(random.vector(-30, 30)), any_direction()};
        const auto hit = surroundings.cast_ray(ray, 100);
        const auto expected = brute_force.cast_ray(ray, 100);
        ASSERT_EQ(hit.has_value(), expected.has_value());
        if (hit) {
            ++hits;
            EXPECT_EQ(hit->distance, expected->distance);
            EXPECT_EQ(hit->solid, world.solid(hit->object));
        }
    }
    EXPECT_GT(hits, cases(200));
}

TEST_P(EditedWorld, ASweepFindsTheFirstOfAllPairs) {
    int hits = 0;
    for (int index = 0; index < cases(150); ++index) {
        const std::vector<ObjectId> ids = some_ids(index % 2 == 0 ? 3 : 60);
        const Cluster cluster = world.cluster(ids).value();
        const Vec3 direction = any_direction();
        const Vec3 offset = glm::round(random.vector(-5, 5)) - direction * random.between(0, 80);
        const double max_distance = random.between(0, 100);
        std::optional<Contact> expected;
        for (const Solid& obstacle : all_but(ids)) {
            for (const Solid& mover : cluster.solids()) {
                const auto contact = sweep(moved(mover, offset), direction, max_distance, obstacle);
                if (contact && (!expected || contact->overlapping || contact->distance < expected->distance)) {
                    expected = contact;
                }
            }
        }
        const Surroundings surroundings(world, ids);
        const auto contact = surroundings.sweep(cluster, offset, direction, max_distance);
        ASSERT_EQ(contact.has_value(), expected.has_value());
        EXPECT_EQ(surroundings.distance_to_leave(cluster, offset, direction).has_value(),
                  expected && expected->overlapping);
        if (contact) {
            hits += contact->overlapping ? 0 : 1;
            EXPECT_EQ(contact->overlapping, expected->overlapping);
            EXPECT_NEAR(contact->distance, expected->distance, 1.1e-4);
        }
    }
    EXPECT_GT(hits, cases(30));
}

TEST_P(EditedWorld, AClusterReachesAsFarAsItsFurthestSolid) {
    const Cluster cluster = world.cluster(world.part_ids()).value();
    for (int index = 0; index < cases(200); ++index) {
        const Vec3 direction = any_direction();
        double expected = -unlimited;
        for (const Solid& solid : cluster.solids()) {
            expected = std::max(expected, reach_of(solid, direction));
        }
        EXPECT_NEAR(cluster.reach(direction), expected, 1.1e-4);
    }
}

TEST_P(EditedWorld, ARegionHoldsThePartsCenteredInIt) {
    for (int index = 0; index < cases(100); ++index) {
        std::array<HalfSpace, 3> region;
        for (HalfSpace& side : region) {
            side.normal = any_direction();
            side.offset = glm::dot(side.normal, center) + random.between(-5, 15);
        }
        std::vector<ObjectId> expected = world.part_ids();
        std::erase_if(expected, [&](ObjectId id) {
            const Vec3 position = world.solid(id).value().position;
            return std::ranges::any_of(
                region, [&](const HalfSpace& side) { return glm::dot(side.normal, position) > side.offset; });
        });
        ASSERT_EQ(world.objects_centered_in(region), expected);
    }
}

INSTANTIATE_TEST_SUITE_P(FromTheOrigin, EditedWorld, testing::Values(0.0, 99'900.0));

TEST(Surroundings, ACubeSlidesDownBetweenWallsThatItTouches) {
    World world;
    add(world, block({-1.5, 5, 0}, {1, 10, 9}));
    add(world, block({1.5, 5, 0}, {1, 10, 9}));
    const auto contact = Surroundings(world).sweep(Cluster({block({0, 21, 0})}), Vec3{0}, -up, unlimited);
    EXPECT_EQ(contact.value().distance, 20);
}

TEST(Surroundings, AnEmbeddedBrickIsToldThatItOverlaps) {
    World world;
    add(world, block({0, 10, 0}, {4, 20, 4}));
    const Cluster brick({block({0, 10, 0})});
    EXPECT_TRUE(Surroundings(world).sweep(brick, Vec3{0}, -up, 0).value().overlapping);
    EXPECT_EQ(Surroundings(world).distance_to_free(brick, Vec3{0}, up, unlimited), 11);
    EXPECT_FALSE(Surroundings(world).distance_to_free(brick, Vec3{0}, -up, unlimited));
}

TEST(Surroundings, OneLooseTileAmongThousandsOfTiesIsFound) {
    std::vector<Solid> floor;
    std::vector<Solid> slab;
    for (int x = 0; x < 60; ++x) {
        for (int z = 0; z < 60; ++z) {
            floor.push_back(block({2 * x, x == 41 && z == 17 ? 1.0005 : 1, 2 * z}));
            slab.push_back(block({2 * x + 1, 9, 2 * z + 1}));
        }
    }
    World world;
    scenes::place(world, floor);
    EXPECT_NEAR(Surroundings(world).sweep(Cluster(slab), Vec3{0}, -up, unlimited).value().distance, 5.9995, 1e-9);
}

TEST(Surroundings, ItKeepsIgnoringWhileTheWorldChanges) {
    World world;
    const ObjectId dragged = add(world, block({0, 9, 0}));
    const Surroundings surroundings(world, {dragged});
    EXPECT_EQ(surroundings.cast_ray(down_onto(0, 0), unlimited).value().point.y, 0);
    scenes::place(world, scenes::castle(4));
    const ObjectId below = add(world, block({0, 1, 0}));
    EXPECT_EQ(surroundings.cast_ray(down_onto(0, 0), unlimited).value().object, below);
}

TEST(Surroundings, ABaseplateLevelWithTheGroundIsWhatIsHit) {
    World world;
    const ObjectId plate = add(world, block({0, -8, 0}, {512, 16, 512}));
    Random random(1);
    for (int index = 0; index < 100; ++index) {
        const Ray ray = ray_toward(random.vector(1, 90), random.vector(-90, 90) * Vec3{1, 0, 1});
        ASSERT_EQ(Surroundings(world).cast_ray(ray, unlimited).value().object, plate);
    }
}

}  // namespace trowel::test
