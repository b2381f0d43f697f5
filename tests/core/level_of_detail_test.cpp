#include "tools/level_of_detail.hpp"
#include "yard.hpp"

#include <trowel/tools/batches.hpp>
#include <trowel/world/transaction.hpp>

namespace trowel::test {
namespace {

/// Keeps the batches as a renderer would.
class BatchesForAnEye : public testing::Test {
protected:
    void build(const std::vector<Solid>& solids) { write(scenes::load(solids).contents()); }
    void write(const Writes& writes) { batches.notice(commit(world, writes)); }

    /// Answers how many instances it was given.
    std::size_t take(const Vec3& eye) {
        std::size_t given = 0;
        for (const Batch& batch : batches.take_changed_for(world, selection, eye)) {
            EXPECT_LE(batch.instances.size(), Batches::most_instances);
            EXPECT_TRUE(shown.erase(batch.id) > 0 || !batch.instances.empty());
            if (!batch.instances.empty()) {
                shown.emplace(batch.id, batch);
            }
            given += std::max<std::size_t>(batch.instances.size(), 1);
        }
        return given;
    }

    void settle(const Vec3& eye) {
        for (int calls = 0; take(eye) > 0; ++calls) {
            ASSERT_LT(calls, 500);
        }
    }

    [[nodiscard]] double triangles() const {
        double total = 0;
        for (const auto& [id, batch] : shown) {
            const TriangleCost cost = cost_of(batch.look);
            total += static_cast<double>(batch.instances.size()) * (batch.is_distant ? cost.distant : cost.full);
        }
        return total;
    }

    using Center = std::tuple<Shape, long, long, long>;

    static Center center_of(Shape shape, const Vec3& point) {
        // Off any round number, so that a float's rounding does not tip it over.
        const auto cell = [](double coordinate) { return std::lround(coordinate * 2 + 0.1234); };
        return {shape, cell(point.x), cell(point.y), cell(point.z)};
    }

    /// Of what is drawn in full within a radius.
    [[nodiscard]] std::multiset<Center> drawn_near(const Vec3& eye, double radius) const {
        std::multiset<Center> centers;
        for (const auto& [id, batch] : shown) {
            for (const Instance& each : batch.instances) {
                const Vec3 point = batch.origin + Vec3(each.transform[12], each.transform[13], each.transform[14]);
                if (!batch.is_distant && glm::distance(point, eye) < radius) {
                    centers.insert(center_of(batch.look.shape, point));
                }
            }
        }
        return centers;
    }

    [[nodiscard]] std::multiset<Center> built_near(const Vec3& eye, double radius) const {
        std::multiset<Center> centers;
        for (const ObjectId id : world.part_ids()) {
            if (const Solid solid = world.solid(id).value(); glm::distance(solid.position, eye) < radius) {
                centers.insert(center_of(solid.shape, solid.position));
            }
        }
        return centers;
    }

    World world;
    Selection selection;
    Batches batches;
    std::map<std::uint32_t, Batch> shown;
};

std::vector<Solid> town_of_balls(std::size_t count) {
    std::vector<Solid> town = scenes::town(count);
    for (std::size_t index = 1; index < town.size(); index += 2) {
        town[index].shape = Shape::ball;
    }
    return town;
}

}  // namespace

TEST_F(BatchesForAnEye, ShowEachObjectOnceAtEveryCallWhileTheCameraAndTheWorldChange) {
    const std::vector<Solid> town = scenes::town(6000);
    build(town);
    Random random(1);
    Vec3 eye{0};
    for (int step = 0; step < cases(120); ++step) {
        eye = random.chance(0.2) ? random.vector(-400, 400) : eye + random.vector(-20, 20);
        Writes writes;
        const std::size_t first = random.index(town.size());
        const Vec3 offset = glm::round(random.vector(-600, 600));
        const bool removes = random.chance(0.3);
        for (std::size_t index = first; index < std::min(town.size(), first + (step % 9 == 0 ? 1500 : 3)); ++index) {
            writes.parts.push_back({ObjectId{index + 1},
                                    removes ? std::nullopt : std::optional(Part{.solid = moved(town[index], offset)})});
        }
        write(writes);
        if (step % 7 == 0) {
            const std::vector<ObjectId> ids = world.part_ids();
            selection.set({ids.begin(), ids.begin() + random.below(400)});
        }
        take(eye);
        ASSERT_TRUE(drawn_near(eye, unlimited) == built_near(eye, unlimited)) << step;
    }
    selection.set({});
    Writes removals;
    std::ranges::transform(world.part_ids(), std::back_inserter(removals.parts),
                           [](ObjectId id) { return Write<ObjectId, Part>{id, std::nullopt}; });
    write(removals);
    take(eye);
    EXPECT_TRUE(shown.empty());
}

TEST_F(BatchesForAnEye, KeepALargeWorldWithinTheBudgetAndExactNearby) {
    build(town_of_balls(120'000));
    for (const Vec3& eye : {Vec3{0, 20, 0}, Vec3{0, 2000, 0}, Vec3{480, 10, -480}, Vec3{-90'000, 0, 0}}) {
        settle(eye);
        EXPECT_LE(triangles(), 2'700'000);
        EXPECT_GT(triangles(), 500'000);
        EXPECT_LT(shown.size(), 900U);
        EXPECT_TRUE(drawn_near(eye, 40) == built_near(eye, 40));
    }
}

TEST_F(BatchesForAnEye, KeepAHeapInOneSpotWithinTheBudget) {
    build(std::vector(60'000, Solid{Shape::ball}));
    settle({0, 5, 5});
    EXPECT_LE(triangles(), 2'700'000);
    EXPECT_FALSE(shown.empty());
}

TEST_F(BatchesForAnEye, GiveLittleForAnEditNearbyAndNothingForACameraThatHovers) {
    const std::vector<Solid> town = scenes::town(50'000);
    build(town);
    const Solid& brick = town[town.size() / 2];
    const Vec3 eye = brick.position + Vec3{0, 30, 30};
    settle(eye);
    write({.parts = {{world.next_id(), Part{.solid = moved(brick, up)}}}});
    EXPECT_LT(take(eye) * sizeof(Instance), 32U << 10U);
    settle(eye + up);
    settle(eye);
    EXPECT_EQ(take(eye + up) + take(eye), 0U);
}

TEST_F(BatchesForAnEye, KeepLargeBallsRoundAmongAndBesideSmallThingsThatAreMerged) {
    std::vector<Solid> solids = town_of_balls(60'000);
    solids.push_back({Shape::ball, {200, 60, 0}, Vec3{120}});
    solids.push_back({Shape::ball, {700, 10, 0}, Vec3{20}});
    build(solids);
    const auto draws_in_full = [&](float size) {
        return std::ranges::any_of(shown, [&](const auto& entry) {
            const Batch& batch = entry.second;
            return batch.look.shape == Shape::ball && !batch.is_distant &&
                   std::ranges::any_of(batch.instances,
                                       [&](const Instance& each) { return each.transform[0] == size; });
        });
    };
    settle({-300, 80, 0});
    EXPECT_TRUE(draws_in_full(120));
    settle({600, 30, 0});
    EXPECT_TRUE(draws_in_full(120) && draws_in_full(20));
}

TEST_F(BatchesForAnEye, MergeGlassIntoTranslucentBlocks) {
    Writes writes = scenes::load(town_of_balls(100'000)).contents();
    for (auto& write : writes.parts) {
        write.value.value().material = Material::glass;
    }
    write(writes);
    settle({0, 20, 0});
    EXPECT_LE(triangles(), 2'700'000);
    EXPECT_TRUE(std::ranges::all_of(shown, [](const auto& entry) { return entry.second.look.translucent; }));
}

TEST_F(BatchesForAnEye, NeverMergeAGamesModels) {
    world.set_up({{.palette = {{.name = "statue", .model = Model{"statue.glb"}}}}});
    build(town_of_balls(40'000));
    Writes statues;
    for (int index = 0; index < 12'000; ++index) {
        statues.pieces.push_back({ObjectId{50'000U + statues.pieces.size()},
                                  Piece{.name = "statue", .placement = {{index % 120, 0, index / 120}}}});
    }
    write(statues);
    settle({-900, 50, -900});
    std::size_t drawn = 0;
    for (const auto& [id, batch] : shown) {
        drawn += batch.look.model.empty() ? 0 : batch.instances.size();
    }
    EXPECT_EQ(drawn, statues.pieces.size());
    EXPECT_LE(triangles(), 2'700'000);
}

TEST_F(BatchesForAnEye, NeverMergeAFewTallTrusses) {
    std::vector<Solid> trusses(60, {Shape::truss, Vec3{0}, {2, 200, 2}});
    for (std::size_t index = 0; index < trusses.size(); ++index) {
        trusses[index].position.x = 3 * static_cast<double>(index);
    }
    build(trusses);
    settle({0, 0, 900});
    EXPECT_EQ(drawn_near(Vec3{0}, unlimited).size(), 6000U);
}

}  // namespace trowel::test
