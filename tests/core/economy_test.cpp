#include "yard.hpp"

namespace trowel::test {
namespace {

class Paying : public Yard {
protected:
    Actor ann = join("ann");
    Actor bob = join("bob");
};

using Storage = Paying;
using TraitWrites = Paying;

class Claims : public Paying {
protected:
    Claims() { rules.game.rules.outside = Access::closed; }

    [[nodiscard]] const Area& only_claim() const { return world.areas().begin()->second; }
};

}  // namespace

TEST_F(Paying, OnlyANewPieceIsPaidForAndItsDemolisherGetsTheRefundRoundedDown) {
    const ObjectId bench = make(piece("bench", {0, 0, 0}), ann);
    make(MovePiece{bench, {0, 0, 5}}, ann);
    make(StorePieces{{bench}}, ann);
    make(MovePiece{bench, {0, 0, 0}}, ann);
    EXPECT_EQ(timber(ann), 95);
    make(Demolish{{bench, bench}}, bob);
    EXPECT_EQ(std::pair(timber(ann), timber(bob)), std::pair(std::int64_t{95}, std::int64_t{102}));
}

TEST_F(Paying, ARunIsPricedAsAWholeBeforeItIsSent) {
    make(SetTrait{timber_of(ann.player()), 5});
    const PlacePieces three{"floor", {{{0, 0, 0}}, {{1, 0, 0}}, {{2, 0, 0}}}};
    EXPECT_EQ(ask(three, ann), "no-resource");
    EXPECT_EQ(run(three, ann), "no-resource");
    EXPECT_EQ(detail, "Timber");
    make(AddToTrait{timber_of(ann.player()), 1});
    make(three, ann);
    EXPECT_EQ(timber(ann), 0);
}

TEST_F(Paying, ATreasuryPaysForEverybody) {
    rules.game.economy.payer = OwnerScope::world;
    set_up();
    make(piece("wall", {0, 0, 0}), ann);
    make(piece("wall", {1, 0, 0}), bob);
    EXPECT_EQ(world.number({Holder(), "timber"}), 96);
    EXPECT_EQ(world.trait(timber_of(ann.player())), std::nullopt);
}

TEST_F(Paying, AnAddOnlyAreaMayTakeOnlySomePieces) {
    rules.game.economy.add_only_pieces = {"post"};
    rules.game.economy.add_only_detail = "Posts only";
    make(strip(0, 1, Access::add_only));
    EXPECT_EQ(run(piece("chest", {0, 0, 0}), ann), "invalid");
    EXPECT_EQ(detail, "Posts only");
    EXPECT_EQ(run(PlaceParts{{Part()}}, ann), "invalid");
    EXPECT_EQ(run(piece("post", {0, 0, 0}), ann), "ok");
}

TEST_F(Storage, TheSameObjectComesBackWithItsTraits) {
    const ObjectId chest = make(piece("chest", {0, 0, 0}), ann);
    const TraitKey health{Holder::of(chest), "health"};
    make(AddToTrait{health, -30});
    make(StorePieces{{chest}}, bob);
    EXPECT_EQ(world.stored_in(bob.player()), std::vector{chest});
    EXPECT_EQ(run(MovePiece{chest, {1, 0, 0}}, ann), "not-stored");
    EXPECT_EQ(run(StorePieces{{chest}}, bob), "invalid");
    EXPECT_EQ(run(Demolish{{chest}}, bob), "invalid");
    make(MovePiece{chest, {1, 0, 0}}, bob);
    EXPECT_EQ(world.number(health), 70);
    EXPECT_EQ(world.piece(chest)->placed_by, ann.player());
    EXPECT_EQ(world.stored_count(), 0U);
}

TEST_F(Storage, TheWorldsIsEveryBuilders) {
    rules.game.rules.storage = OwnerScope::world;
    const ObjectId roof = make(GrantPiece{"roof", "red"}, Actor::game_for(ann.player()));
    EXPECT_EQ(world.stored_in(PlayerId::none), std::vector{roof});
    make(MovePiece{roof, {0, 1, 0}}, bob);
    EXPECT_EQ(world.piece(roof)->variant, "red");
    EXPECT_EQ(timber(ann) + timber(bob), 200);
    EXPECT_EQ(run(StorePieces{{add(world, block({9, 1, 9}))}}), "invalid");
}

TEST_F(TraitWrites, ATraitIsANumberOrAShortTextOnSomethingThatExists) {
    const TraitKey motto{Holder(), "motto"};
    EXPECT_EQ(run(SetTrait{motto, std::string(4097, 'x')}), "invalid");
    EXPECT_EQ(run(SetTrait{{Holder(), ""}, 1}), "invalid");
    EXPECT_EQ(run(SetTrait{{Holder::of(ObjectId{9}), "health"}, 1}), "invalid");
    EXPECT_EQ(run(SetTrait{motto, "Build"}), "ok");
    EXPECT_EQ(run(AddToTrait{motto, 1}), "invalid");
    EXPECT_EQ(run(AddToTrait{timber_of(ann.player()), std::numeric_limits<std::int64_t>::max()}), "invalid");
    EXPECT_EQ(run(AddToTrait{timber_of(ann.player()), -101}), "ok");
    EXPECT_EQ(timber(ann), -1);
    EXPECT_EQ(run(SetTrait{timber_of(ann.player()), std::nullopt}), "ok");
    EXPECT_EQ(timber(ann), 100);
}

TEST_F(Claims, ALanternClaimsACircleForWhoeverPlantsIt) {
    EXPECT_EQ(run(piece("floor", {1, 0, 0}), ann), "not-allowed");
    EXPECT_EQ(run(piece("lantern", {0, 0, 0}), join("vic", Role::visitor)), "not-allowed");
    const ObjectId lantern = make(piece("lantern", {0, 0, 0}), ann);
    EXPECT_EQ(only_claim(), (Area{.position = {1, 0, 1}, .radius = 8, .owner = ann.player(), .marker = lantern}));
    EXPECT_EQ(run(piece("floor", {1, 0, 0}), bob), "not-allowed");
    EXPECT_EQ(run(piece("floor", {1, 0, 0}), ann), "ok");
    make(Demolish{{lantern}}, ann);
    EXPECT_TRUE(world.areas().empty());
}

TEST_F(Claims, ClaimsOfDifferentOwnersCannotOverlapOrShareAnEdge) {
    make(piece("lantern", {0, 0, 0}), ann);
    EXPECT_EQ(run(piece("lantern", {7, 0, 0}), bob), "not-allowed");
    EXPECT_EQ(ask(piece("lantern", {7, 0, 0}), ann), "ok");
    EXPECT_EQ(run(piece("lantern", {9, 0, 0}), bob), "not-allowed");
    const ObjectId neighbour = make(piece("lantern", {10, 0, 0}), bob);
    EXPECT_EQ(run(MovePiece{neighbour, {7, 0, 0}}, bob), "not-allowed");
}

TEST_F(Claims, NoClaimTakesOverWhatAnotherPlayerBuiltOnOpenLand) {
    rules.game.rules.outside = Access::reserved;
    make(PlaceParts{{Part()}}, ann);
    EXPECT_EQ(run(piece("lantern", {2, 0, 0}), bob), "not-allowed");
    EXPECT_EQ(ask(piece("lantern", {2, 0, 0}), ann), "ok");
    const ObjectId lantern = make(piece("lantern", {9, 0, 0}), bob);
    make(SetGuest{world.areas().begin()->first, ann.player()}, bob);
    make(piece("chest", {10, 0, 0}), ann);
    EXPECT_EQ(run(MovePiece{lantern, {9, 0, 1}}, bob), "ok");
}

TEST_F(Claims, NeighboursMoveTogetherAndAClaimThatStrayedStillGoesWithItsLantern) {
    const std::vector lanterns{make(piece("lantern", {0, 0, 0}), ann), make(piece("lantern", {10, 0, 0}), bob)};
    EXPECT_EQ(run(Translate{lanterns, {6, 0, 0}}), "ok");
    AreaEntry claim = world.area_marked_by(lanterns[0]).value();
    claim.area.position.x = -100;
    make(SetArea{claim.id, claim.area});
    make(Demolish{lanterns});
    EXPECT_TRUE(world.areas().empty());
}

TEST_F(Claims, AClaimMovesWithItsLanternAndKeepsItsGuests) {
    const ObjectId lantern = make(piece("lantern", {0, 0, 0}), ann);
    Area shared = only_claim();
    shared.guests = {bob.player()};
    make(SetArea{world.areas().begin()->first, shared}, ann);
    EXPECT_EQ(run(MovePiece{lantern, {2, 0, 0}}, bob), "not-allowed");
    make(MovePiece{lantern, {20, 0, 0}}, ann);
    shared.position.x = 41;
    EXPECT_EQ(world.areas().size(), 1U);
    EXPECT_EQ(only_claim(), shared);
    make(StorePieces{{lantern}}, ann);
    EXPECT_TRUE(world.areas().empty());
}

}  // namespace trowel::test
