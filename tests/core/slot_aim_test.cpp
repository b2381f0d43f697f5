#include "yard.hpp"

#include <trowel/tools/slot_aim.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel::test {
namespace {

class SlotAim : public Yard {
protected:
    [[nodiscard]] const Form& form_of(const std::string& name) const { return world.grid().kind_named(name)->form; }

    [[nodiscard]] Placement aim(const std::string& name, const Ray& ray, int turns = 0) const {
        const Hit hit = Surroundings(world).cast_ray(ray, unlimited).value();
        return aim_piece(rules.game, world, *world.grid().kind_named(name), hit, turns);
    }

    [[nodiscard]] std::vector<Slot> slots(const std::string& name, const Ray& ray, int turns = 0) const {
        return slots_of(form_of(name), aim(name, ray, turns));
    }

    [[nodiscard]] std::vector<Placement> drag(const std::string& name, const Vec3& start, const Vec3& end) const {
        return lay_run(world.lattice(), form_of(name), aim(name, down_onto(start.x, start.z)), start, end);
    }
};

}  // namespace

TEST_F(SlotAim, AnInsidePieceGoesInTheCellBesideTheFace) {
    EXPECT_EQ(aim("chest", down_onto(-0.1, 3)).cell, Cell(-1, 0, 1));
    make(piece("chest", {0, 3, 0}));
    for (const Cell& side : {Cell{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const Vec3 middle{1, 7, 1};
        EXPECT_EQ(aim("chest", ray_toward(middle + Vec3(side) * 4.0, middle)).cell, Cell(0, 3, 0) + side);
    }
}

TEST_F(SlotAim, AnInsidePieceGoesOnAFloorBesideAWallAndBeyondAThinPost) {
    make(piece("floor", {0, 1, 0}));
    EXPECT_EQ(aim("chest", down_onto(1, 1)).cell, Cell(0, 1, 0));
    make(piece("wall", {5, 0, 0}));
    EXPECT_EQ(aim("chest", {{7, 1, 1}, {1, 0, 0}}).cell, Cell(4, 0, 0));
    EXPECT_EQ(aim("chest", {{13, 1, 1}, {-1, 0, 0}}).cell, Cell(5, 0, 0));
    make(piece("post", {9, 0, 0}));
    EXPECT_EQ(aim("chest", {{25, 3, 1}, {-1, 0, 0}}).cell, Cell(10, 1, 0));
}

TEST_F(SlotAim, AWallGoesOnTheNearestEdgeAndATurnFacesItTheOtherWay) {
    EXPECT_EQ(aim("wall", down_onto(0.3, 1)), (Placement{{0, 0, 0}, 0}));
    EXPECT_EQ(aim("wall", down_onto(1, 1.7)), (Placement{{0, 0, 0}, 1}));
    EXPECT_EQ(aim("wall", down_onto(1.7, 1)), (Placement{{0, 0, 0}, 2}));
    EXPECT_EQ(aim("wall", down_onto(1, 0.3)), (Placement{{0, 0, 0}, 3}));
    EXPECT_EQ(aim("wall", down_onto(0.3, 1), 1), (Placement{{-1, 0, 0}, 2}));
    EXPECT_TRUE(std::ranges::is_permutation(slots("long_wall", down_onto(0.3, 1), 0),
                                            slots("long_wall", down_onto(0.3, 1), 1)));
}

TEST_F(SlotAim, OnAWallsTopAWallStacksAndAFloorIsTheRoof) {
    make(piece("wall", {0, 0, 0}));
    for (const double x : {-0.05, 0.05}) {
        for (const double z : {0.01, 1.0, 1.99}) {
            EXPECT_EQ(slots("wall", down_onto(x, z)), std::vector{Slot::at({0, 1, 0}, SlotKind::wall)});
        }
    }
    EXPECT_EQ(aim("roof", down_onto(0.05, 1)).cell, Cell(0, 1, 0));
    EXPECT_EQ(aim("roof", {{3, 1.8, 1}, {-1, 0, 0}}).cell, Cell(0, 1, 0));
    EXPECT_EQ(aim("floor", {{-3, 0.3, 1}, {1, 0, 0}}).cell, Cell(-1, 0, 0));
}

TEST_F(SlotAim, AFloorAimedAtAnothersRimCarriesItOn) {
    make(piece("floor", {0, 2, 0}));
    EXPECT_EQ(aim("floor", {{5, 4.1, 1}, {-1, 0, 0}}).cell, Cell(1, 2, 0));
}

TEST_F(SlotAim, AnEvenFootprintSpinsInPlace) {
    for (int turns = 0; turns < 4; ++turns) {
        const Placement placement = aim("table", down_onto(-3, 5), turns);
        EXPECT_EQ(placement.turns, turns);
        EXPECT_EQ(cells_of(form_of("table"), placement), (CellRange{{-2, 0, 2}, {-1, 0, 3}}));
        EXPECT_EQ(aim("bench", down_onto(-3, 5), turns).cell, Cell(-2, 0, 2));
    }
}

TEST_F(SlotAim, OnAHillEveryAimIsClearOfTheGround) {
    rules.game.ground = {.heights = hillside(), .max_slope = 60};
    set_up();
    for (int step = 1; step < 60; ++step) {
        for (const char* name : {"post", "chest", "floor", "wall"}) {
            EXPECT_EQ(ask(PlacePieces{name, {aim(name, down_onto(step * 0.23, 1))}}), "ok") << name << " " << step;
        }
    }
}

TEST_F(SlotAim, AGroundedPieceIsNotHiddenUnderADeckAndNoAimIsBelowTheGrid) {
    make(piece("floor", {0, 1, 0}));
    EXPECT_EQ(ask(PlacePieces{"post", {aim("post", down_onto(1, 1))}}), "blocked");
    rules.game.ground.height = -30;
    set_up();
    EXPECT_EQ(aim("floor", down_onto(9, 9)).cell, Cell(4, -2, 4));
}

TEST_F(SlotAim, ADragLaysARectangleOfFloorsOrALineOfWalls) {
    const std::vector<Placement> floors = drag("floor", {1, 0, 1}, {-3, 0, 3});
    EXPECT_EQ(floors.size(), 6U);
    EXPECT_EQ(std::ranges::count(floors, Placement{{-2, 0, 1}}), 1);
    EXPECT_EQ(drag("wall", {0.2, 0, 1}, {1, 0, 5}), (std::vector<Placement>{{{0, 0, 0}}, {{0, 0, 1}}, {{0, 0, 2}}}));
    EXPECT_EQ(drag("wall", {0.1, 0, 0.3}, {3.5, 0, 1}), (std::vector<Placement>{{{0, 0, 0}, 3}, {{1, 0, 0}, 3}}));
    EXPECT_EQ(drag("long_wall", {0.2, 0, 1}, {0, 0, 5}), (std::vector<Placement>{{{0, 0, 0}}, {{0, 0, 2}}}));
    EXPECT_EQ(drag("chest", {1, 0, 1}, {9, 0, 9}).size(), 1U);
    EXPECT_EQ(drag("floor", {1, 0, 1}, {1e9, 0, 1}).size(), std::size_t{max_run_side});
}

}  // namespace trowel::test
