#include "yard.hpp"

#include <trowel/world/surroundings.hpp>

namespace trowel::test {
namespace {

class Slots : public Yard {
protected:
    [[nodiscard]] ObjectId inside(const Cell& cell) const { return world.piece_at({cell}); }
};

}  // namespace

TEST(Lattice, CellsRoundTowardMinusInfinity) {
    const Lattice tens{.cell_size = 10};
    EXPECT_EQ(tens.cell_at({-25, 0, 0}).x, -3);
    EXPECT_EQ(tens.cell_at({-5, 0, 0}).x, -1);
    EXPECT_EQ(tens.cell_at({5, 0, 0}).x, 0);
    const Lattice shifted{.cell_size = 0.1, .level_height = 3, .origin = {1, -1, 0}};
    EXPECT_EQ(shifted.cell_at({1.3, -1.001, -0.3}), Cell(3, -1, -3));
}

TEST(Footprint, AnOddSideIsCentredAndAnEvenOneRunsUpwardAtRest) {
    const Form form{.size = {3, 2, 4}};
    EXPECT_EQ(cells_of(form, {{0, 5, 0}, 0}), (CellRange{{-1, 5, -1}, {1, 6, 2}}));
    EXPECT_EQ(cells_of(form, {{0, 5, 0}, 1}), (CellRange{{-1, 5, -1}, {2, 6, 1}}));
    EXPECT_EQ(cells_of(form, {{0, 5, 0}, 2}), (CellRange{{-1, 5, -2}, {1, 6, 1}}));
    EXPECT_EQ(cells_of(form, {{0, 5, 0}, 3}), (CellRange{{-2, 5, -1}, {1, 6, 1}}));
}

TEST_F(Slots, AFloorFourWallsAndAChestShareACell) {
    const ObjectId floor = make(piece("floor", {0, 0, 0}));
    const ObjectId chest = make(piece("chest", {0, 0, 0}));
    const std::array<Vec3, 4> middles{{{0, 1, 1}, {1, 1, 2}, {2, 1, 1}, {1, 1, 0}}};
    for (int turns = 0; turns < 4; ++turns) {
        const ObjectId wall = make(piece("wall", {0, 0, 0}, turns));
        EXPECT_EQ(world.piece_at(Slot::at({0, 0, 0}, SlotKind::wall, turns)), wall);
        EXPECT_TRUE(is_near(world.bounds(wall).center(), middles.at(static_cast<std::size_t>(turns))));
    }
    EXPECT_EQ(world.piece_at(Slot::at({0, 0, 0}, SlotKind::floor)), floor);
    EXPECT_EQ(inside({0, 0, 0}), chest);
    EXPECT_TRUE(is_near(world.bounds(floor).high, {2, 0.2, 2}));
    EXPECT_EQ(run(piece("roof", {0, 0, 0})), "occupied");
    EXPECT_EQ(run(piece("roof", {0, 1, 0})), "ok");
}

TEST_F(Slots, AnEdgeIsOneSlotByEitherName) {
    make(piece("wall", {0, 0, 0}, 2));
    EXPECT_EQ(run(piece("wall", {1, 0, 0}, 0)), "occupied");
    make(piece("long_wall", {-3, 0, -1}, 1));
    EXPECT_EQ(run(piece("wall", {-3, 0, 0}, 3)), "occupied");
    EXPECT_EQ(run(piece("wall", {-2, 0, 0}, 3)), "occupied");
    EXPECT_EQ(run(piece("wall", {-4, 0, 0}, 3)), "ok");
}

TEST_F(Slots, ATurnedFootprintFillsItsTurnedCells) {
    const ObjectId bench = make(piece("bench", {5, 0, 5}, 1));
    EXPECT_EQ(std::vector({inside({5, 0, 4}), inside({5, 0, 5}), inside({5, 0, 6})}), std::vector(3, bench));
    EXPECT_EQ(run(piece("chest", {5, 0, 6})), "occupied");
    EXPECT_EQ(run(piece("chest", {6, 0, 5})), "ok");
}

TEST_F(Slots, AnInsidePieceHoldsTheFloorsAndEdgesWithinIt) {
    make(piece("wardrobe", {0, 0, 0}));
    EXPECT_EQ(ask(piece("floor", {0, 0, 0})), "ok");
    EXPECT_EQ(ask(piece("floor", {0, 1, 0})), "occupied");
    EXPECT_EQ(ask(piece("floor", {0, 2, 0})), "ok");
    make(piece("table", {5, 0, 5}));
    EXPECT_EQ(ask(piece("wall", {5, 0, 5}, 0)), "ok");
    EXPECT_EQ(ask(piece("wall", {5, 0, 5}, 1)), "occupied");
    EXPECT_EQ(ask(piece("wall", {6, 0, 6}, 0)), "occupied");
}

TEST_F(Slots, ARunIsPlacedWholeOrNotAtAll) {
    make(piece("floor", {2, 0, 0}));
    EXPECT_EQ(run(PlacePieces{"floor", {{{0, 0, 0}}, {{1, 0, 0}}, {{2, 0, 0}}}}), "occupied");
    EXPECT_EQ(run(PlacePieces{"wall", {{{0, 0, 0}, 2}, {{1, 0, 0}, 0}}}), "occupied");
    EXPECT_EQ(run(PlacePieces{"floor", {}}), "invalid");
    EXPECT_EQ(run(PlacePieces{"floor", {{{0, 0, 0}}, {{1, 0, 0}}}}), "ok");
    EXPECT_EQ(world.piece_count(), 3U);
}

TEST_F(Slots, ABadRequestIsRefusedByName) {
    EXPECT_EQ(run(piece("moat", {0, 0, 0})), "invalid");
    EXPECT_EQ(detail, "No such piece: moat");
    EXPECT_EQ(run(PlacePieces{"roof", {{}}, "gold"}), "invalid");
    EXPECT_EQ(detail, "No such variant: gold");
    EXPECT_EQ(run(piece("wall", {0, 0, 0}, 4)), "invalid");
    EXPECT_EQ(run(piece("bench", {499, 0, 0})), "out-of-bounds");
    EXPECT_EQ(run(piece("wardrobe", {0, 31, 0})), "out-of-bounds");
    EXPECT_EQ(run(piece("table", Cell{std::numeric_limits<int>::max()})), "out-of-bounds");
    EXPECT_EQ(run(piece("bench", {499, 0, 0}, 1)), "ok");
}

TEST_F(Slots, AMoveMayOverlapWhereThePieceWasAndMayTurnOrRecolourIt) {
    const ObjectId bench = make(piece("bench", {0, 0, 0}));
    EXPECT_EQ(run(MovePiece{bench, {1, 0, 0}}), "ok");
    EXPECT_EQ(inside({-1, 0, 0}), ObjectId::none);
    EXPECT_EQ(run(MovePiece{bench, {1, 0, 0}, 1}), "ok");
    EXPECT_EQ(inside({1, 0, -1}), bench);
    const ObjectId roof = make(PlacePieces{"roof", {{{0, 1, 0}, 3}}, "red"});
    EXPECT_EQ(run(MovePiece{roof, {0, 1, 0}, std::nullopt, "slate"}), "ok");
    EXPECT_EQ(world.piece(roof)->variant, "slate");
    EXPECT_EQ(world.piece(roof)->placement.turns, 3);
}

TEST_F(Slots, ASelectionWithPiecesMovesByCellsAndTurnsByQuarters) {
    const std::vector ids{make(piece("wall", {0, 0, 0})), make(piece("table", {0, 0, 0})),
                          add(world, block({1, 5, 1}))};
    EXPECT_EQ(run(Translate{ids, {1, 0, 0}}), "invalid");
    EXPECT_EQ(run(Turn{ids, up, 45, {0, 0, 0}}), "invalid");
    EXPECT_EQ(run(Turn{ids, {1, 0, 0}, 90, {0, 0, 0}}), "invalid");
    EXPECT_EQ(run(Translate{ids, {2, 0, 0}}), "ok");
    const Writes before = world.contents();
    EXPECT_EQ(run(Turn{ids, up, 90, {0, 0, 0}}), "ok");
    EXPECT_TRUE(is_near(world.bounds(ids[0]).center(), {1, 1, -2}));
    EXPECT_TRUE(is_near(world.bounds(ids[1]).center(), {2, 1, -4}));
    EXPECT_EQ(run(Turn{ids, up, 270, {0, 0, 0}}), "ok");
    EXPECT_TRUE(world.contents() == before);
}

TEST_F(Slots, RaysMeetAPiecesOwnColliderAndNothingOfAStoredOne) {
    const ObjectId post = make(piece("post", {0, 0, 0}));
    const auto met = [&](double x) { return Surroundings(world).cast_ray(down_onto(x, 1), unlimited)->object; };
    EXPECT_EQ(met(1), post);
    EXPECT_EQ(met(0.5), ObjectId::none);
    make(StorePieces{{post}});
    EXPECT_EQ(met(1), ObjectId::none);
    EXPECT_EQ(inside({0, 1, 0}), ObjectId::none);
}

TEST_F(Slots, APieceThatThePaletteHasLostKeepsItsSlots) {
    const ObjectId bench = make(piece("bench", {0, 0, 0}));
    std::erase_if(rules.game.grid.palette, [](const PieceKind& kind) { return kind.name == "bench"; });
    set_up();
    EXPECT_EQ(world.lost_pieces(), (std::map<std::string, std::size_t>{{"bench", 1}}));
    EXPECT_EQ(run(piece("chest", {1, 0, 0})), "occupied");
    EXPECT_EQ(run(MovePiece{bench, {5, 0, 0}}), "ok");
    EXPECT_EQ(inside({6, 0, 0}), bench);
}

}  // namespace trowel::test
