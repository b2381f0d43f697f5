#include "support.hpp"

#include <trowel/tools/batches.hpp>
#include <trowel/world/transaction.hpp>

namespace trowel::test {
namespace {

class Drawing : public testing::Test {
protected:
    std::vector<Batch> write(std::uint64_t id, const std::optional<Part>& part) {
        batches.notice(commit(world, {.parts = {{ObjectId{id}, part}}}));
        return batches.take_changed(world, selection);
    }

    World world;
    Selection selection;
    Batches batches;
};

}  // namespace

TEST_F(Drawing, AnEditTouchesOnlyTheBatchOfItsShapeAndRegion) {
    const std::uint32_t home = write(1, Part()).at(0).id;
    EXPECT_NE(write(2, Part{.solid = {Shape::wedge}}).at(0).id, home);
    EXPECT_NE(write(3, Part{.transparency = 0.5}).at(0).id, home);
    const Batch far = write(4, Part{.solid = block({99'990.001, 0, 0})}).at(0);
    EXPECT_NEAR(far.origin.x + far.instances.at(0).transform[12], 99'990.001, 1e-5);

    const std::vector<Batch> changed = write(5, Part{.solid = block({9, 1, 9})});
    ASSERT_EQ(changed.size(), 1U);
    EXPECT_EQ(changed[0].id, home);
    EXPECT_EQ(changed[0].instances.size(), 2U);
    EXPECT_EQ(changed[0].bounds.high, Vec3(10, 2, 10));
    EXPECT_TRUE(write(4, std::nullopt).at(0).instances.empty());
    EXPECT_TRUE(batches.take_changed(world, selection).empty());
}

TEST_F(Drawing, SelectedPartsAreBatchedApart) {
    write(1, Part());
    write(2, Part());
    selection.set({ObjectId{2}});
    const std::vector<Batch> changed = batches.take_changed(world, selection);
    ASSERT_EQ(changed.size(), 2U);
    EXPECT_NE(changed[0].selected, changed[1].selected);
    EXPECT_EQ(changed[0].instances.size() + changed[1].instances.size(), 2U);
}

TEST_F(Drawing, ATrussIsDrawnInCubicBaysAndABallAsRound) {
    const Batch truss = write(1, Part{.solid = {Shape::truss, Vec3{0}, {10, 2, 2}}}).at(0);
    ASSERT_EQ(truss.instances.size(), 5U);
    EXPECT_EQ(truss.instances[0].transform[4], 2);
    EXPECT_EQ(truss.instances[0].transform[12], -4);
    EXPECT_EQ(write(2, Part{.solid = {Shape::ball, Vec3{0}, {9, 3, 5}}}).at(0).instances.at(0).transform[0], 3);
}

}  // namespace trowel::test
