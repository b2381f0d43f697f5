#include "support.hpp"

#include <trowel/world/surroundings.hpp>
#include <trowel/world/transaction.hpp>

namespace trowel::test {

TEST(World, KeepsEveryPropertyAsItWasWritten) {
    const Part part{
        .solid = {Shape::corner_wedge, {0.1, -99'999.123456789, 7}, {0.001, 1.2, 2048}, Rotation::about(up, 17)},
        .material = Material::rubber,
        .color = Color::from_rgb(0x01FE80),
        .transparency = 0.3,
        .reflectance = 0.0625,
        .anchored = false,
        .is_protected = false,
        .collides = false,
        .name = "Türmchen",
        .placed_by = PlayerId{3}};
    World world;
    commit(world, {.parts = {{ObjectId{5}, part}}});
    EXPECT_EQ(world.part(ObjectId{5}), part);
    EXPECT_EQ(world.next_id(), ObjectId{6});
}

TEST(World, NamesOutliveTheOtherPartsThatSharedThem) {
    World world;
    const auto named = [](const char* name) { return Part{.name = name}; };
    commit(world, {.parts = {{ObjectId{1}, named("a")}, {ObjectId{2}, named("a")}, {ObjectId{3}, named("b")}}});
    commit(world, {.parts = {{ObjectId{1}, std::nullopt}, {ObjectId{3}, named("c")}, {ObjectId{4}, named("d")}}});
    EXPECT_EQ(world.part(ObjectId{2}), named("a"));
    EXPECT_EQ(world.part(ObjectId{3}), named("c"));
    EXPECT_EQ(world.part(ObjectId{4}), named("d"));
}

TEST(Transaction, ChangesCarryBeforeAndAfterAndLeaveOutWhatStayed) {
    World world;
    const ObjectId kept = add(world, block({0, 1, 0}));
    const ObjectId shifted = add(world, block({5, 1, 0}));
    const Changes changes =
        commit(world, {.parts = {{kept, world.part(kept)}, {shifted, Part{.solid = block({6, 1, 0})}}}});
    ASSERT_EQ(changes.parts.size(), 1U);
    EXPECT_EQ(changes.parts[0].before.value().solid.position.x, 5);
    EXPECT_EQ(changes.parts[0].after.value().solid.position.x, 6);
}

TEST(Transaction, WithoutACommitNothingIsLeft) {
    for (const std::size_t count : {2U, 200U}) {
        Random random(1);
        World world;
        const std::vector<ObjectId> ids = scenes::place(world, random_solids(random, 100, 20));
        const auto before = contents(world);
        {
            Transaction transaction(world);
            Writes writes{.players = {{PlayerId{1}, Player{"ann"}}}};
            for (const Solid& solid : random_solids(random, count, 20)) {
                writes.parts.push_back({static_cast<ObjectId>(1 + random.below(150)), Part{.solid = solid}});
            }
            transaction.write(writes);
            transaction.write({.parts = {{ids[0], std::nullopt}, {ObjectId{900}, Part{.solid = block({70, 9, 70})}}}});
            EXPECT_EQ(Surroundings(world).cast_ray(down_onto(70, 70), unlimited).value().object, ObjectId{900});
        }
        EXPECT_EQ(contents(world), before);
        EXPECT_TRUE(world.players().empty());
        EXPECT_EQ(Surroundings(world).cast_ray(down_onto(70, 70), unlimited).value().object, ObjectId::none);
    }
}

TEST(Names, AreTakenHoweverTheyAreSpelled) {
    for (const char* name : {"Wood Planks", "WoodPlanks", "wood_planks", "WOOD-PLANKS"}) {
        EXPECT_EQ(material_named(name), Material::wood_planks);
    }
    EXPECT_EQ(name_of(Material::rubber), "rubber");
    EXPECT_EQ(shape_named("CornerWedge"), Shape::corner_wedge);
    EXPECT_FALSE(shape_named("cone"));
}

}  // namespace trowel::test
