#include "yard.hpp"

#include <trowel/world/scenery.hpp>

namespace trowel::test {
namespace {

class Pipeline : public Yard {
protected:
    Actor ann = join("ann");
    Actor bob = join("bob");
};

using Clearance = Pipeline;

class RefusingHooks final : public Hooks {
public:
    [[nodiscard]] std::optional<Refusal> check_place(const Context& /*context*/) const override {
        return passes_check ? std::nullopt : std::optional(Refusal(Reason::no_resource));
    }

    [[nodiscard]] std::optional<Refusal> on_place(const Context& /*context*/,
                                                  Transaction& /*transaction*/) const override {
        return Refusal(Reason::invalid, "The payment");
    }

    bool passes_check = false;
};

}  // namespace

// The request fails every step, and each is mended in turn; so each refusal is seen to come before the next.
TEST_F(Pipeline, EachStepRefusesBeforeTheNext) {
    const ObjectId in_the_way = make(piece("chest", {0, 0, 0}), ann);
    const ObjectId closed = make(strip(0, 0, Access::closed));
    const auto hooks = std::make_shared<RefusingHooks>();
    rules.hooks = hooks;
    rules.game.rules = {.reach = 5, .max_objects = 1, .max_objects_per_player = 1};
    world.set_character(ann.player(), Vec3{20, 0, 0});
    world.set_character(bob.player(), Vec3{1, 0, 1});
    const Command request = piece("chest", {0, 0, 0});

    EXPECT_EQ(run(PlacePieces{"chest", {{}}, "gold"}, ann), "invalid");
    EXPECT_EQ(run(piece("chest", {500, 0, 0}), ann), "out-of-bounds");
    EXPECT_EQ(run(request, ann), "out-of-range");
    world.set_character(ann.player(), Vec3{5, 0, 0});
    EXPECT_EQ(run(request, ann), "not-allowed");
    make(RemoveArea{closed});
    EXPECT_EQ(run(request, ann), "occupied");
    make(StorePieces{{in_the_way}});
    EXPECT_EQ(run(request, ann), "blocked");
    world.set_character(bob.player(), std::nullopt);
    EXPECT_EQ(run(request, ann), "world-full");
    rules.game.rules.max_objects = 2;
    EXPECT_EQ(run(request, ann), "player-full");
    rules.game.rules.max_objects_per_player = 2;
    EXPECT_EQ(run(request, ann), "no-resource");
    hooks->passes_check = true;
    EXPECT_EQ(ask(request, ann), "ok");
    EXPECT_EQ(run(request, ann), "invalid");
    EXPECT_EQ(detail, "The payment");
}

TEST_F(Pipeline, ReachRunsToTheNearestPointAtBothEndsOfAMove) {
    rules.game.rules.reach = 6;
    const ObjectId far = make(piece("chest", {9, 0, 0}));
    const ObjectId near = make(piece("chest", {1, 0, 0}));
    world.set_character(ann.player(), Vec3{0, 0, 1});
    EXPECT_EQ(ask(piece("chest", {3, 0, 0}), ann), "ok");
    EXPECT_EQ(ask(piece("chest", {3, 0, 1}), ann), "out-of-range");
    EXPECT_EQ(ask(MovePiece{far, {2, 0, 0}}, ann), "out-of-range");
    EXPECT_EQ(ask(MovePiece{near, {8, 0, 0}}, ann), "out-of-range");
    EXPECT_EQ(ask(Demolish{{far}}, ann), "out-of-range");
    EXPECT_EQ(ask(Demolish{{far}}, bob), "ok");
}

TEST_F(Pipeline, TheGameSkipsReachAndAccessAndNothingElse) {
    rules.game.rules.reach = 1;
    make(strip(0, 9, Access::closed));
    world.set_character(ann.player(), Vec3{-50, 0, 0});
    const Actor for_ann = Actor::game_for(ann.player());
    const ObjectId wall = make(piece("wall", {1, 0, 0}), for_ann);
    EXPECT_EQ(world.piece(wall)->placed_by, ann.player());
    EXPECT_EQ(timber(ann), 98);
    EXPECT_EQ(run(piece("wall", {1, 0, 0}), for_ann), "occupied");
    make(SetTrait{timber_of(ann.player()), 1});
    EXPECT_EQ(run(piece("wall", {2, 0, 0}), for_ann), "no-resource");
}

TEST_F(Pipeline, TheLimitsCountPartsAndStoredPiecesAndStopOnlyWhatIsNew) {
    rules.game.rules.max_objects_per_player = 2;
    const ObjectId part = make(PlaceParts{{Part()}}, ann);
    const ObjectId stored = make(GrantPiece{"chest"}, Actor::game_for(ann.player()));
    EXPECT_EQ(run(piece("floor", {5, 0, 5}), ann), "player-full");
    EXPECT_EQ(run(piece("floor", {5, 0, 5}), bob), "ok");
    rules.game.rules.max_objects = 3;
    EXPECT_EQ(run(GrantPiece{"chest"}), "world-full");
    EXPECT_EQ(run(MovePiece{stored, {5, 0, 5}}, ann), "ok");
    make(Demolish{{part}});
    EXPECT_EQ(run(piece("floor", {6, 0, 5}), ann), "ok");
}

TEST_F(Pipeline, OneCommandFillsAtMostAMillionCells) {
    rules.game.grid.palette.push_back({.name = "hangar", .form = {.size = Cell{16}}});
    set_up();
    EXPECT_EQ(run(PlacePieces{"hangar", std::vector<Placement>(245)}), "invalid");
    EXPECT_EQ(detail, "One edit fills at most 1000000 cells");
}

TEST_F(Pipeline, AGameWithAValueOutOfRangeIsRefusedByName) {
    rules.game.ground.heights = Heights{.values = {1, 2, 3, 4}};
    EXPECT_EQ(find_flaw(rules.game), "ground");
    EXPECT_THROW(set_up(), std::invalid_argument);
}

TEST_F(Clearance, ACharacterBlocksAllButTheFloorUnderIt) {
    world.set_character(bob.player(), Vec3{0.35, 0, 1});
    EXPECT_EQ(ask(piece("chest", {0, 0, 0})), "blocked");
    EXPECT_EQ(ask(piece("wall", {0, 0, 0}, 0)), "blocked");
    EXPECT_EQ(ask(piece("wall", {0, 0, 0}, 1)), "ok");
    EXPECT_EQ(ask(piece("floor", {0, 0, 0})), "ok");
    world.set_character(bob.player(), Vec3{1, 1, 1});
    EXPECT_EQ(ask(piece("floor", {0, 1, 0})), "blocked");
}

TEST_F(Clearance, SceneryAndLoosePartsBlockAndAnchoredPartsOnlyIfTheGameSaysSo) {
    rules.game.scenery = {{.solid = block({1, 1, 1}, Vec3{0.5})}};
    set_up();
    world.add_scenery(std::make_shared<Scenery>(std::vector{block({3, 1, 1})}));
    make(PlaceParts{{{.solid = block({5, 1, 1}), .anchored = false}, {.solid = block({7, 1, 1})}}});
    for (int x = 0; x < 3; ++x) {
        EXPECT_EQ(ask(piece("chest", {x, 0, 0})), "blocked") << x;
        EXPECT_EQ(ask(piece("chest", {x, 0, 1})), "ok") << x;
    }
    EXPECT_EQ(ask(piece("chest", {3, 0, 0})), "ok");
    rules.game.parts.overlap = false;
    EXPECT_EQ(ask(piece("chest", {3, 0, 0})), "blocked");
    make(piece("chest", {4, 0, 0}));
    EXPECT_EQ(ask(PlaceParts{{{.solid = block({9, 2.5, 1})}}}), "blocked");
    EXPECT_EQ(ask(PlaceParts{{{.solid = block({9, 3, 1})}}}), "ok");
}

TEST_F(Clearance, AGroundedPieceIsLiftedOntoGroundThatIsThereAndGentle) {
    rules.game.ground.heights = hillside();
    set_up();
    EXPECT_DOUBLE_EQ(world.bounds(make(piece("post", {2, 0, 0}))).low.y, 1.25);
    EXPECT_EQ(run(piece("post", {4, 1, 0})), "blocked");
    EXPECT_EQ(detail, "The ground is too steep");
    for (const Cell& cell : {Cell{-4, 0, 4}, Cell{-20, 0, 0}, Cell{-1, 1, 0}}) {
        EXPECT_EQ(run(piece("post", cell)), "blocked");
        EXPECT_EQ(detail, "It must stand on the ground");
    }
    rules.game.ground.max_slope = 45;
    EXPECT_EQ(run(piece("post", {4, 1, 0})), "ok");
}

TEST_F(Clearance, AGroundedPieceTakesTheLevelOfTheHillThatItIsPutOrDraggedOn) {
    rules.game.ground = {.heights = hillside(), .max_slope = 60};
    set_up();
    const ObjectId post = make(piece("post", {6, 0, 0}));
    EXPECT_EQ(world.piece_at({{6, 3, 0}}), post);
    make(Translate{{post}, {-14, 0, 0}});
    EXPECT_EQ(world.piece(post)->placement.cell, Cell(-1, 0, 0));
}

TEST_F(Clearance, NoPieceIsBuriedByMoreThanTheGameAllows) {
    rules.game.ground.heights = hillside();
    set_up();
    EXPECT_EQ(ask(piece("chest", {1, 0, 0})), "ok");
    EXPECT_EQ(run(piece("chest", {2, 0, 0})), "blocked");
    EXPECT_EQ(detail, "The ground would bury it");
    EXPECT_EQ(ask(piece("chest", {-1, -1, 0})), "blocked");
    EXPECT_EQ(ask(piece("chest", {-4, -1, 4})), "ok");
    rules.game.ground.max_burial = 0.7;
    EXPECT_EQ(ask(piece("chest", {2, 0, 0})), "ok");
}

TEST(RefusalLines, EachReasonHasOneThatAGameCanReplace) {
    const Game game{.lines = {{Reason::occupied, "Budge up"}}};
    EXPECT_EQ(game.line_for(Reason::occupied), "Budge up");
    for (int number = 0; number < reason_count; ++number) {
        const auto reason = static_cast<Reason>(number);
        EXPECT_EQ(game.line_for(reason) == line_for(reason), reason != Reason::occupied);
        EXPECT_EQ(reason_named(name_of(reason)), reason);
    }
}

}  // namespace trowel::test
