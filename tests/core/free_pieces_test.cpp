#include "cottage.hpp"

#include <trowel/rules/builds.hpp>

namespace trowel::test {
namespace {

using FreePieces = Cottage;

TEST_F(FreePieces, RestOnlyOnTheFacesOfTheirKind) {
    const ObjectId floor = make(piece("floor", {0, 0, 0}));
    const ObjectId wall = make(piece("wall", {0, 0, 0}));
    const ObjectId roof = make(piece("roof", {0, 1, 0}));
    EXPECT_EQ(resting_on(world, make(free_piece("crate", {1, 0.2, 1}))), floor);
    EXPECT_EQ(resting_on(world, make(free_piece("torch", {0.25, 1, 1}, 90))), wall);
    EXPECT_EQ(resting_on(world, make(free_piece("lamp", {1, 1.6, 1}))), roof);
    EXPECT_EQ(resting_on(world, make(free_piece("crate", {9, 0, 9}))), ObjectId::none);

    EXPECT_EQ(run(free_piece("torch", {5, 0, 5})), "unsupported");
    EXPECT_EQ(detail, "That goes on a wall");
    EXPECT_EQ(run(free_piece("torch", {0.25, 1, 0.4}, -90)), "unsupported");
    EXPECT_EQ(run(free_piece("torch", {0.26, 1, 0.4}, 90)), "unsupported");
    EXPECT_EQ(run(free_piece("crate", {5, 0.01, 5})), "unsupported");
    EXPECT_EQ(run(free_piece("crate", {5, -0.1, 5})), "unsupported");
    EXPECT_EQ(run(free_piece("crate", {5, -0.4, 5})), "blocked");
    EXPECT_EQ(run(PlacePieces{"crate", {{.spot = Spot{{5, 0, 5}, Rotation::about(east, 90)}}}}), "unsupported");
}

TEST_F(FreePieces, NeedTheirTags) {
    const ObjectId desk = make(free_piece("desk", {0, 0, 0}));
    make(free_piece("crate", {5, 0, 0}));
    EXPECT_EQ(run(free_piece("candle", {5, 0.5, 0})), "unsupported");
    EXPECT_EQ(run(free_piece("candle", {9, 0, 0})), "unsupported");
    EXPECT_EQ(detail, "That goes on a desk");
    EXPECT_EQ(resting_on(world, make(free_piece("candle", {0.9, 1, 0.4}))), desk);
}

TEST_F(FreePieces, TakeAPositionAndGridPiecesACell) {
    EXPECT_EQ(run(piece("crate", {1, 0, 1})), "invalid");
    EXPECT_EQ(run(free_piece("chest", {1, 0, 1})), "invalid");
    EXPECT_EQ(run(free_piece("crate", {NAN, 0, 1})), "invalid");
    EXPECT_EQ(run(free_piece("crate", {5000, 0, 1})), "out-of-bounds");
    const ObjectId crate = make(free_piece("crate", {1, 0, 1}));
    EXPECT_EQ(run(MovePiece{crate, {2, 0, 2}}), "invalid");
    EXPECT_EQ(run(MovePiece{.id = make(piece("chest", {5, 0, 5})), .position = Vec3{0}}), "invalid");
    make(MovePiece{.id = crate, .rotation = Rotation::about(up, 10)});
    make(MovePiece{.id = crate, .position = Vec3{2, 0, 2}});
    EXPECT_TRUE(spot_of(crate) == (Spot{{2, 0, 2}, Rotation::about(up, 10)}));
    EXPECT_EQ(world.piece_at({{0, 0, 0}}), ObjectId::none);
}

TEST_F(FreePieces, AreKeptApartFromEveryOtherPiece) {
    make(free_piece("desk", {1, 0, 1}));
    EXPECT_EQ(run(free_piece("crate", {2.2, 0, 1})), "blocked");
    EXPECT_EQ(run(free_piece("crate", {2.25, 0, 1})), "ok");
    EXPECT_EQ(run(piece("floor", {0, 0, 0})), "blocked");
    EXPECT_EQ(run(PlacePieces{"crate", {{.spot = Spot{{9, 0, 9}}}, {.spot = Spot{{9.4, 0, 9}}}}}), "blocked");
    world.set_character(ann.player(), Vec3{20, 0, 20});
    EXPECT_EQ(run(free_piece("crate", {20, 0, 20})), "blocked");
}

TEST_F(FreePieces, OverlapAsDeeplyAsTheirKindAllows) {
    make(free_piece("fence", {0, 0, 0}));
    EXPECT_EQ(ask(free_piece("fence", {0.99, 0, 0.99}, 90)), "blocked");
    EXPECT_EQ(ask(free_piece("fence", {1, 0, 1}, 90)), "ok");
    EXPECT_EQ(ask(free_piece("barrel", {0, 0, 0.31})), "ok");
    EXPECT_EQ(ask(free_piece("barrel", {0, 0, 0.29})), "blocked");
    kind("fence").overlap = 5;
    set_up();
    EXPECT_EQ(ask(free_piece("fence", {0.5, 0, 0})), "ok");
    EXPECT_EQ(ask(free_piece("fence", {0, 0, 0})), "blocked");
}

TEST_F(FreePieces, CannotHoldEachOtherUpInMidAir) {
    const auto pair_at = [](const std::string& name, double y, double apart, double degrees) {
        return PlacePieces{name,
                           {{.spot = Spot{{0, y, 0}}}, {.spot = Spot{{0, y, -apart}, Rotation::about(up, degrees)}}}};
    };
    EXPECT_EQ(ask(pair_at("torch", 5, 0.3, 180)), "unsupported");
    EXPECT_EQ(ask(pair_at("square", 5, 3, 0)), "unsupported");
    make(PlaceParts{{{.solid = block({0, 2.5, 0}, {1, 5, 1})}}});
    EXPECT_EQ(ask(pair_at("square", 5, 3, 0)), "ok");
}

TEST_F(FreePieces, AreInAreasByTheirBounds) {
    make(strip(0, 4, Access::reserved, bo.player()));
    EXPECT_EQ(ask(free_piece("desk", {-1, 0, 0}), ann), "ok");
    EXPECT_EQ(ask(free_piece("desk", {-0.9, 0, 0}), ann), "not-allowed");
    const ObjectId flag = make(free_piece("flag", {-30.5, 0, 0.25}), ann);
    EXPECT_TRUE(is_near(world.area_marked_by(flag).value().area.position, {-30.5, 0, 0.25}));
}

TEST_F(FreePieces, ADoorOpensAwayFromWhatIsInItsWay) {
    const ObjectId gate = make(free_piece("gate", {0, 0, 0}));
    make(free_piece("crate", {0.6, 0, -0.45}));
    make(Use{gate});
    EXPECT_EQ(world.piece(gate).value().swing, -1);
    make(Use{gate});
    make(free_piece("crate", {-0.6, 0, -0.45}));
    EXPECT_EQ(run(Use{gate}), "blocked");
    // What swings holds nothing.
    EXPECT_EQ(run(free_piece("crate", {0, 1, 0})), "unsupported");
}

TEST_F(FreePieces, AnOpenDoorIsCarriedByWhatItIsOnWhenShut) {
    const ObjectId crate = make(free_piece("crate", {0, 0, 0.6}));
    const ObjectId gate = make(free_piece("gate", {0, 0.5, 0}));
    make(Use{gate});
    make(Demolish{{crate}});
    EXPECT_FALSE(world.stands(gate));
}

TEST_F(FreePieces, StandOnHillsAsFarAsTheGroundAllows) {
    rules.game.ground.heights = hillside();
    set_up();
    EXPECT_EQ(ask(free_piece("desk", {4, 1, 0})), "ok");
    EXPECT_EQ(ask(free_piece("desk", {4, 1.25, 0})), "ok");
    EXPECT_EQ(ask(free_piece("desk", {4, 1.3, 0})), "unsupported");
    EXPECT_EQ(ask(free_piece("desk", {12, 6, 0})), "blocked");
    EXPECT_EQ(ask(free_piece("crate", {-8, 0, 8})), "unsupported");
    EXPECT_NEAR(spot_of(make_aimed("desk", down_onto(12, 0))).position.y, 6.5, 1e-6);
}

TEST_F(FreePieces, KeepTheirPlacesWhenThePaletteChanges) {
    const ObjectId chest = make(piece("chest", {1, 0, 1}, 1));
    const ObjectId crate = make(free_piece("crate", {9, 0, 9}));
    kind("chest").form.slot = SlotKind::free;
    kind("crate").form.slot = SlotKind::inside;
    set_up();
    make(Translate{{chest, crate}, {2, 0, 0}});
    EXPECT_TRUE(spot_of(chest) == (Spot{{5, 0, 3}, Rotation::about(up, 90)}));
    EXPECT_EQ(world.piece_at({{5, 0, 4}}), crate);
    rules.game.grid.palette.clear();
    set_up();
    EXPECT_EQ(run(Translate{{chest}, {0.1, 0, 0}}), "ok");
}

class CarriedPieces : public Cottage {
protected:
    ObjectId floor = put(ann, piece("floor", {0, 0, 0}));
    ObjectId desk = put(ann, free_piece("desk", {1, 0.2, 1}));
    ObjectId candle = put(bo, free_piece("candle", {1.5, 1.2, 1}));
};

TEST_F(CarriedPieces, AStackMovesAndTurnsWithItsBase) {
    make(MovePiece{floor, {3, 0, 0}, 1});
    EXPECT_TRUE(spot_of(candle) == (Spot{{7, 1.2, 0.5}, Rotation::about(up, 90)}));
    make(Turn{{desk}, up, 30, {7, 0, 1}});
    EXPECT_TRUE(is_near(spot_of(candle).position, {6.75, 1.2, 1 - std::sqrt(3.0) / 4}));
    EXPECT_EQ(resting_on(world, candle), desk);
}

TEST_F(CarriedPieces, AThousandTurnsDoNotShakeAPieceLoose) {
    for (int turn = 0; turn < 1000; ++turn) {
        make(Turn{{desk}, up, 7.2, {1, 0, 1}});
    }
    EXPECT_TRUE(is_near(spot_of(candle).position, {1.5, 1.2, 1}, 1e-5));
}

TEST_F(CarriedPieces, APieceIsJudgedWhereItArrives) {
    make(PlaceParts{{{.solid = block({10.5, 1.15, 0}, Vec3{0.2}), .anchored = false}}});
    EXPECT_EQ(run(MovePiece{.id = desk, .position = Vec3{10, 0, 0}}), "blocked");
    make(Area{.position = {20.5, 0, 0}, .radius = 5, .levels = Levels{1, 1}, .access = Access::closed});
    make(PlaceParts{{{.solid = block({20, 0.45, 0}, {3, 0.9, 3})}}});
    EXPECT_EQ(run(MovePiece{.id = desk, .position = Vec3{20, 0.9, 0}}, ann), "not-allowed");
}

TEST_F(CarriedPieces, AnothersPieceDoesNotPinADeskDown) {
    rules.held = false;
    EXPECT_EQ(ask(Demolish{{candle}}, ann), "not-allowed");
    const Writes start = world.contents();
    put(ann, MovePiece{.id = desk, .position = Vec3{10, 0, 0}});
    put(ann, Demolish{{desk}});
    EXPECT_EQ(world.stored_in(bo.player()), std::vector{candle});
    EXPECT_EQ(timber(bo), 98);
    put(ann, Undo());
    put(ann, Undo());
    EXPECT_TRUE(world.contents() == start);
}

TEST_F(CarriedPieces, EachGoesToItsOwnPlacersStorage) {
    put(bo, StorePieces{{floor}});
    EXPECT_EQ(world.stored_in(ann.player()), std::vector{desk});
    EXPECT_EQ(world.stored_in(bo.player()), (std::vector{floor, candle}));
    put(bo,
        MovePiece{.id = candle, .position = world.bounds(put(bo, free_piece("desk", {9, 0, 9}))).center() + up * 0.5});
}

TEST_F(CarriedPieces, AnUndoStoresOrCarriesWhatOthersHaveSincePutOnIt) {
    rules.held = false;
    put(ann, Undo());
    EXPECT_EQ(world.stored_in(bo.player()), std::vector{candle});
    put(ann, Redo());
    EXPECT_EQ(resting_on(world, candle), desk);
    put(ann, MovePiece{.id = desk, .position = Vec3{10, 0, 0}});
    const ObjectId later = put(bo, free_piece("candle", {9.5, 1, 0}));
    put(ann, Undo());
    EXPECT_TRUE(is_near(spot_of(later).position, {0.5, 1.2, 1}));
}

TEST_F(CarriedPieces, AnUndoDoesNotStrandAClaim) {
    rules.game.economy.claims["flag"] = 1;
    put(ann, free_piece("crate", {30, 0, 0}));
    make(free_piece("flag", {30, 0.5, 0}), ann);
    EXPECT_EQ(play(ann, Undo()), "blocked");
}

TEST_F(CarriedPieces, AreNoWayToTakeAClaimOrWhatIsInOne) {
    rules.held = false;
    const ObjectId flag = put(ann, free_piece("flag", {42, 0, 0}));
    put(ann, SetGuest{world.area_marked_by(flag)->id, bo.player()});
    const ObjectId bos_desk = put(bo, free_piece("desk", {40, 0, 0}));
    put(ann, MovePiece{.id = flag, .position = Vec3{40, 1, 0}});
    EXPECT_EQ(play(bo, Translate{{bos_desk}, {50, 0, 0}}), "not-allowed");
    EXPECT_EQ(play(bo, Demolish{{bos_desk}}), "not-allowed");

    // The claim ends at x = 84, and only the upper desk reaches into it.
    put(ann, free_piece("flag", {80, 0, 0}));
    const ObjectId outer = put(ann, free_piece("desk", {85.5, 0, 0}));
    put(ann, free_piece("desk", {84.6, 1, 0}));
    make(SetArea{.area = {.position = {88, 0, 0}, .radius = 3.9, .owner = bo.player()}});
    EXPECT_EQ(play(bo, Demolish{{outer}}), "not-allowed");
}

TEST_F(CarriedPieces, APartUnderOneCornerDoesNotTakeAPieceFromTheGround) {
    const ObjectId standing = make(free_piece("desk", {40, 0, 0}));
    const ObjectId shim = make(PlaceParts{{{.solid = block({40.9, -0.05, 0}, {0.2, 0.1, 0.2})}}});
    EXPECT_EQ(with_carried(world, {shim}), std::vector{shim});
    EXPECT_EQ(resting_on(world, standing), ObjectId::none);
}

TEST_F(CarriedPieces, APartRoundAGreatManyCanStillBeRemoved) {
    PlacePieces crates{"crate", {}};
    for (int index = 0; index < 60'000; ++index) {
        crates.placements.push_back({.spot = Spot{Vec3{Cell{100 + index % 250, 0, index / 250}}}});
    }
    make(crates);
    const ObjectId ball = make(PlaceParts{{{.solid = {Shape::ball, {200, 500, 100}, Vec3{2000}}}}});
    EXPECT_EQ(run(Demolish{{ball}}), "ok");
}

TEST_F(CarriedPieces, ASweepCountsTheLoad) {
    make(PlaceParts{{{.solid = block({1, 4, 1}, {8, 1, 8})}}});
    const std::optional<Contact> contact = *query::sweep(world, {desk}, Vec3{0}, up, 10);
    EXPECT_NEAR(contact.value().distance, 3.5 - world.bounds(candle).high.y, 1e-6);
}

TEST_F(FreePieces, UndoPutsAStoredDoorBackOpen) {
    const ObjectId gate = put(ann, free_piece("gate", {0, 0, 0}));
    put(ann, Use{gate});
    const Writes open = world.contents();
    put(ann, StorePieces{{gate}});
    put(ann, Undo());
    EXPECT_TRUE(world.contents() == open);
}

TEST_F(CarriedPieces, CopiesAndBlueprintsAndMirrorsHaveTheLoad) {
    EXPECT_EQ(copy_of(world, {floor})->size(), 3U);
    make(SaveBlueprint{"study", {desk}});
    const Build study = world.blueprints().at("study").build;
    make(PlaceBuild{*moved(study, {.offset = {10, -0.2, 0}}, world.lattice())}, ann);
    EXPECT_EQ(timber(ann), 100 - 2 - 4 - 4 - 2);
    EXPECT_EQ(run(PlaceBuild{*moved(study, {.offset = {20, 0, 0}}, world.lattice())}), "unsupported");
    make(Translate{{desk}, {0, 0, 0.25}});
    const ObjectId wall = make(piece("wall", {0, 0, 0}, 3));
    const ObjectId torch = make(free_piece("torch", {0.5, 1.3, 0.25}));
    make(Mirror{{floor, wall}, {2, -2}});
    EXPECT_TRUE(is_near(spot_of(candle).position, {1.5, 1.2, -5.25}));
    EXPECT_EQ(resting_on(world, torch), wall);
}

TEST_F(CarriedPieces, APartCarriesUntilItIsReshapedOrLoose) {
    const ObjectId slab = make(PlaceParts{{{.solid = block({20, 1, 0})}}});
    const ObjectId crate = make(free_piece("crate", {20.5, 2, 0}), ann);
    make(Translate{{slab}, {0, 3, 0.1}});
    make(Resize{{slab}, -east, 1});
    EXPECT_TRUE(is_near(spot_of(crate).position, {20.5, 5, 0.1}));
    make(Resize{{slab}, up, -0.5});
    EXPECT_FALSE(world.stands(crate));
    make(MovePiece{.id = crate, .position = Vec3{20, 4.5, 0}});
    make(SetProperties{{slab}, {{"anchored", false}}});
    EXPECT_FALSE(world.stands(crate));
}

TEST_F(CarriedPieces, APieceWithSocketsStaysAndIsPutBackInMidAir) {
    const ObjectId post = make(PlaceParts{{{.solid = block({20, 1, 0})}}});
    const ObjectId square = put(ann, free_piece("square", {20, 2, 0}));
    make(Demolish{{post}});
    put(ann, Demolish{{square}});
    put(ann, Undo());
    EXPECT_TRUE(world.stands(square));
}

TEST_F(CarriedPieces, AStackOfThousandsMovesAsOne) {
    constexpr std::size_t count = 3000;
    rules.game.grid.lattice.bounds = every_cell;
    set_up();
    PlacePieces stack{"crate", {}};
    for (std::size_t index = count; index-- > 0;) {
        stack.placements.push_back({.spot = Spot{{30, 0.5 * static_cast<double>(index), 0}}});
    }
    const IdRange ids{put(ann, stack), count};
    put(ann, Translate{{ids[count - 1]}, east});
    EXPECT_EQ(spot_of(ids[0]).position.x, 31);
    put(ann, Demolish{{ids[count - 1]}});
    EXPECT_EQ(world.stored_count(), count - 1);
    put(ann, Undo());
    EXPECT_EQ(world.stored_count(), 0U);
}

}  // namespace
}  // namespace trowel::test
