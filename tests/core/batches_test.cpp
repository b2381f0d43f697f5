#include "yard.hpp"

#include <trowel/tools/batches.hpp>
#include <trowel/world/transaction.hpp>

namespace trowel::test {
namespace {

class Batching : public testing::Test {
protected:
    std::vector<Batch> write(std::uint64_t id, const std::optional<Part>& part) {
        batches.notice(commit(world, {.parts = {{ObjectId{id}, part}}}));
        return batches.take_changed(world, selection);
    }

    std::vector<Batch> write(std::uint64_t id, const Piece& piece) {
        batches.notice(commit(world, {.pieces = {{ObjectId{id}, piece}}}));
        return batches.take_changed(world, selection);
    }

    World world;
    Selection selection;
    Batches batches;
};

}  // namespace

TEST_F(Batching, AnEditTouchesOnlyTheBatchOfItsShapeAndRegion) {
    const std::uint32_t home = write(1, Part()).at(0).id;
    EXPECT_NE(write(2, Part{.solid = {Shape::wedge}}).at(0).id, home);
    EXPECT_NE(write(3, Part{.transparency = 0.5}).at(0).id, home);
    const Batch far = write(4, Part{.solid = block({99'990.001, 0, 0})}).at(0);
    EXPECT_NEAR(far.origin.x + far.instances.at(0).transform[12], 99'990.001, 5e-5);

    const std::vector<Batch> changed = write(5, Part{.solid = block({9, 1, 9})});
    ASSERT_EQ(changed.size(), 1U);
    EXPECT_EQ(changed[0].id, home);
    EXPECT_EQ(changed[0].instances.size(), 2U);
    EXPECT_TRUE(write(4, std::nullopt).at(0).instances.empty());
    EXPECT_TRUE(batches.take_changed(world, selection).empty());
}

TEST_F(Batching, ALargeBuildIsHalvedIntoCompactBatchesAndEachPartStaysInOne) {
    const std::vector<Solid> town = scenes::town(20'000);
    std::map<std::uint32_t, Batch> shown;
    const auto show = [&](const Writes& writes) {
        batches.notice(commit(world, writes));
        const std::vector<Batch> changed = batches.take_changed(world, selection);
        std::size_t total = 0;
        for (const Batch& batch : changed) {
            shown[batch.id] = batch;
        }
        for (const auto& [id, batch] : shown) {
            EXPECT_LE(batch.instances.size(), Batches::most_instances);
            total += batch.instances.size();
        }
        EXPECT_EQ(total, world.part_count());
        return changed.size();
    };
    EXPECT_LE(show(scenes::load(town).contents()), 16U);
    double covered = 0;
    for (const auto& [id, batch] : shown) {
        Bounds spread;
        for (const Instance& instance : batch.instances) {
            const Vec3 position{instance.transform[12], 0, instance.transform[14]};
            spread.include({position, position});
        }
        covered += spread.size().x * spread.size().z;
    }
    EXPECT_LT(covered, town[0].size.x * town[0].size.z);

    Random random(1);
    for (int edit = 0; edit < 20; ++edit) {
        const std::size_t index = random.index(town.size());
        EXPECT_EQ(show({.parts = {{ObjectId{index + 1}, Part{.solid = town[index], .reflectance = 0.5}}}}), 1U);
        EXPECT_EQ(show({.parts = {{ObjectId{index + 1}, std::nullopt}}}), 1U);
    }
}

TEST_F(Batching, SelectedPartsAreBatchedApart) {
    write(1, Part());
    write(2, Part());
    selection.set({ObjectId{2}});
    const std::vector<Batch> changed = batches.take_changed(world, selection);
    ASSERT_EQ(changed.size(), 2U);
    EXPECT_NE(changed[0].selected, changed[1].selected);
    EXPECT_EQ(changed[0].instances.size() + changed[1].instances.size(), 2U);
}

TEST_F(Batching, ATrussIsDrawnInCubicBaysAndABallAsRound) {
    const Batch truss = write(1, Part{.solid = {Shape::truss, Vec3{0}, {10, 2, 2}}}).at(0);
    ASSERT_EQ(truss.instances.size(), 5U);
    EXPECT_EQ(truss.instances[0].transform[4], 2);
    EXPECT_EQ(truss.instances[0].transform[12], -4);
    EXPECT_EQ(write(2, Part{.solid = {Shape::ball, Vec3{0}, {9, 3, 5}}}).at(0).instances.at(0).transform[0], 3);
}

TEST_F(Batching, APieceIsDrawnAsItsModelOrItsPartsOrItsCollider) {
    const Variant red{"red", Color::from_rgb(0xFF0000)};
    const LookPart leg{{.solid = block({0.5, 1, 0}), .color = Color::from_rgb(0x0000FF)}, false};
    world.set_up({{.palette = {{.name = "statue", .model = Model{"statue.glb"}},
                               {.name = "stool", .variants = {red}, .parts = {leg, {}}},
                               {.name = "ramp", .collider = {{Shape::wedge}}}}}});
    write(1, Piece{.name = "statue"});
    const Batch statues = write(2, Piece{.name = "statue", .placement = {{1, 0, 0}}}).at(0);
    EXPECT_EQ(std::pair(statues.look.model, statues.instances.size()),
              std::pair(std::string("statue"), std::size_t{2}));

    const Batch stool = write(3, Piece{.name = "stool", .placement = {{2, 0, 0}, 1}, .variant = "red"}).at(0);
    EXPECT_EQ(stool.instances.at(0).color, (std::array<float, 4>{0, 0, 1, 1}));
    EXPECT_EQ(stool.instances.at(1).color, (std::array<float, 4>{1, 0, 0, 1}));
    EXPECT_EQ(stool.origin.z + stool.instances[0].transform[14], 0.5);

    EXPECT_EQ(write(4, Piece{.name = "ramp", .placement = {{3, 0, 0}}}).at(0).look.shape, Shape::wedge);
    EXPECT_TRUE(write(4, Piece{.name = "ramp", .storage = PlayerId::none}).at(0).instances.empty());
}

TEST_F(Batching, APieceWithAViewOfItsOwnIsBatchedAlone) {
    world.set_up({{.palette = {{.name = "gate", .view = "swing"}}}});
    const Batch first = write(1, Piece{.name = "gate"}).at(0);
    const Batch second = write(2, Piece{.name = "gate", .placement = {{1, 0, 0}}}).at(0);
    EXPECT_NE(first.id, second.id);
    EXPECT_EQ(second.object, ObjectId{2});
    EXPECT_EQ(second.origin, Vec3(3, 0, 1));
}

}  // namespace trowel::test
