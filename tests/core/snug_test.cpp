#include "geometry/cluster_index.hpp"
#include "geometry/solid_index.hpp"
#include "support.hpp"
#include "world/quantization.hpp"

#include <trowel/world/surroundings.hpp>

// Turned bricks that touch all over are searched in their own frame. That must miss nothing.
namespace trowel::test {
namespace {

std::optional<Contact> first_of_all_pairs(const scenes::Snug& scene, const Vec3& offset, const Vec3& direction) {
    std::optional<Contact> first;
    for (const Solid& mover : scene.moving) {
        for (const Solid& obstacle : scene.fixed) {
            const auto contact = sweep(moved(mover, offset), direction, first ? first->distance : 50, obstacle);
            if (contact && contact->overlapping) {
                return contact;
            }
            first = contact ? contact : first;
        }
    }
    return first;
}

/// One brick is a little out of place, or of another shape, and a few others are turned anyhow.
scenes::Snug with_flaws(scenes::Snug scene, const Vec3& shift, Random& random) {
    for (std::vector<Solid>* solids : {&scene.fixed, &scene.moving}) {
        Solid& odd = (*solids)[random.index(solids->size())];
        odd.position += random.direction() * (random.chance(0.5) ? 0.0005 : 0.004);
        odd.shape = random.chance(0.5) ? Shape::block : random.shape();
        Solid& small = (*solids)[random.index(solids->size())];
        small.size = Vec3{random.between(0.3, 0.8)};
        small.rotation = random.rotation();
        for (Solid& solid : *solids) {
            solid.position = quantize(solid.position + shift);
        }
    }
    return scene;
}

/// Counts the exact tests that a search makes.
class CountedSolids final : public SolidIndex {
public:
    explicit CountedSolids(std::vector<Solid> solids) : solids_(std::move(solids)) {
        std::vector<TreeItem> items;
        items.reserve(solids_.size());
        for (const Solid& solid : solids_) {
            items.push_back({Box::around(bounds_of(solid)), static_cast<std::uint32_t>(items.size())});
        }
        tree_ = Tree(std::move(items), Tree::Build::thorough);
    }

    [[nodiscard]] const Tree& tree() const override { return tree_; }

    [[nodiscard]] Solid solid(std::uint32_t item, std::size_t /*index*/) const override {
        ++tests;
        return solids_[item];
    }

    mutable int tests = 0;

private:
    std::vector<Solid> solids_;
    Tree tree_;
};

}  // namespace

TEST(Snug, ASlabOnLevelTilesTestsOnlyAFewOfThemEvenHighUp) {
    for (const double height : {0.0, 300.0, 800.0, 1500.0}) {
        std::vector<Solid> tiles;
        CellRange{{0, 0, 0}, {31, 0, 31}}.for_each(
            [&](const Cell& cell) { tiles.push_back({.position = Vec3(cell) * 2.0 + up * height}); });
        const CountedSolids floor(tiles);
        const Cluster slab({Solid{.position = {31, 0, 31}, .size = {64, 2, 64}}});
        const std::optional<Contact> contact = sweep(slab, up * (height + 12), -up, 50, floor, {});
        EXPECT_DOUBLE_EQ(contact.value_or(Contact()).distance, 10) << height;
        EXPECT_LE(floor.tests, 4) << height;
    }
}

TEST(Snug, ASweepAmongTurnedBricksFindsTheFirstOfAllPairs) {
    Random random(1);
    std::array<int, 2> counts_by_overlap{};
    for (int index = 0; index < cases(40); ++index) {
        SCOPED_TRACE(index);
        const Vec3 shift = index % 4 < 2 ? Vec3{0} : Vec3{99'000, 500, -99'000};
        const scenes::Snug scene =
            with_flaws(index % 2 == 0 ? scenes::tiled_slope(16) : scenes::interleaved(4), shift, random);
        const Cluster cluster(scene.moving);
        ASSERT_EQ(ClusterIndex::of(cluster).frames.size(), 2U);
        const Vec3 brick_up = ClusterIndex::of(cluster).frames.back().axes[1];
        const Vec3 offset = brick_up * (random.chance(0.5) ? 0 : random.between(0, 0.3));
        const Vec3 direction = random.chance(0.6) ? -brick_up : random.direction();

        const World world = scenes::load(scene.fixed);
        const Surroundings obstacles(world, {}, Surroundings::Land::ignored);
        const auto contact = obstacles.sweep(cluster, offset, direction, 50);
        const auto expected = first_of_all_pairs(scene, offset, direction);
        ASSERT_EQ(contact.has_value(), expected.has_value());
        const bool is_overlapping = expected && expected->overlapping;
        EXPECT_EQ(obstacles.distance_to_leave(cluster, offset, direction).has_value(), is_overlapping);
        EXPECT_EQ(contact && contact->overlapping, is_overlapping);
        // Far out the trees' floats are coarser, so contacts that are further apart count as a tie.
        const double tie = shift == Vec3{0} ? 1.1e-4 : 8.1e-4;
        EXPECT_NEAR(contact.value_or(Contact()).distance, expected.value_or(Contact()).distance, tie);
        ++counts_by_overlap[is_overlapping ? 1 : 0];
    }
    EXPECT_GT(std::ranges::min(counts_by_overlap), cases(5));
}

TEST(Snug, IgnoredBricksStayIgnoredInTheirFrame) {
    const scenes::Snug scene = scenes::interleaved(6);
    World world = scenes::load(scene.fixed);
    const std::vector<ObjectId> ids = scenes::place(world, scene.moving);
    const Cluster cluster(scene.moving);
    EXPECT_FALSE(Surroundings(world, ids).distance_to_leave(cluster, Vec3{0}, up));
    EXPECT_TRUE(Surroundings(world, {ids.begin() + 1, ids.end()}).distance_to_leave(cluster, Vec3{0}, up));
}

TEST(Snug, OnlyAClusterWithManySolidsTurnedAlikeHasFrames) {
    EXPECT_TRUE(ClusterIndex::of(Cluster(scenes::castle(16))).frames.empty());
    EXPECT_TRUE(ClusterIndex::of(Cluster(scenes::tiled_slope(8).moving)).frames.empty());
    EXPECT_EQ(ClusterIndex::of(Cluster(scenes::tiled_slope(16).moving)).frames.size(), 1U);
}

}  // namespace trowel::test
