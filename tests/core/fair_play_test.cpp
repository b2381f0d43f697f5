#include "network.hpp"
#include "yard.hpp"

#include <trowel/rules/builds.hpp>

// Ways in which a player could get round a rule, or use one against another.
namespace trowel::test {
namespace {

class FairPlay : public Yard {
protected:
    FairPlay() {
        rules.game = village();
        rules.game.grid.palette.push_back(
            {.name = "long_gate", .form = {SlotKind::wall, {1, 1, 4}}, .hinge = Hinge{{0, 0, -3.9}}});
        set_up();
    }

    ObjectId make_part(const Solid& solid, const Actor& actor, bool anchored = true) {
        return make(PlaceParts{{{.solid = solid, .anchored = anchored}}}, actor);
    }

    void roll_to(ObjectId id, const Vec3& position) {
        make(Settle{{{id, world.solid(id).value().spot(), Spot{position}}}});
    }

    [[nodiscard]] Solid leaf_of(ObjectId door) const { return world.solids_of(world.object(door).value()).back(); }

    Actor ann = join("ann");
    Actor bob = join("bob");
};

class WithReach : public testing::Test {
protected:
    static Game game() {
        Game game = yard();
        game.rules.reach = 10;
        return game;
    }

    static std::string_view answer_in(Room& room, const Command& command) {
        const std::optional<Refusal> refusal = room.check(Actor::as(PlayerId{1}), command);
        return refusal ? name_of(refusal->reason) : "ok";
    }
};

}  // namespace

TEST_F(FairPlay, AnyMemberMayDemolishALoosePartThatLiesWhereItsBuilderMayNotPlace) {
    make(strip(-3, 3, Access::closed));
    const ObjectId slab = make_part(block({20, 1, 0}), bob, false);
    roll_to(slab, {12, 1, 0});
    EXPECT_EQ(ask(Demolish{{slab}}, ann), "not-allowed");
    roll_to(slab, {8, 1, 0});
    EXPECT_EQ(ask(Translate{{slab}, {20, 0, 0}}, ann), "not-allowed");
    EXPECT_EQ(ask(Demolish{{slab}}, join("cy", Role::visitor)), "not-allowed");
    EXPECT_EQ(run(Demolish{{slab}}, ann), "ok");

    const ObjectId ornament = make_part(block({0, 5, 0}), Actor::game(), false);
    roll_to(ornament, {0, 1, 0});
    EXPECT_EQ(ask(Demolish{{ornament}}, ann), "not-allowed");
}

TEST_F(FairPlay, LikewiseOneThatHasRolledOutOfItsPlotOntoClosedOpenLand) {
    rules.game.rules.outside = Access::closed;
    make(strip(0, 5, Access::reserved, bob.player()));
    const ObjectId ball = make_part(block({5, 1, 0}), bob, false);
    roll_to(ball, {9, 1, 0});
    EXPECT_EQ(ask(Demolish{{ball}}, ann), "not-allowed");
    roll_to(ball, {30, 1, 0});
    EXPECT_EQ(ask(Demolish{{ball}}, ann), "ok");
}

TEST_F(FairPlay, AGateOpensAwayFromLandThatIsNotItsUsersOrNotAtAll) {
    make(strip(-10, -1, Access::reserved, ann.player()));
    make(strip(0, 9, Access::reserved, bob.player()));
    const ObjectId gate = make(piece("long_gate", {-2, 0, 0}, 2), ann);
    world.set_character(ann.player(), Vec3{-6, 0, 0});
    EXPECT_EQ(run(Use{gate}, ann), "ok");
    EXPECT_LT(bounds_of(leaf_of(gate)).high.x, -1.8);
    // Nor can it be opened elsewhere, and carried to the border.
    world.set_character(ann.player(), Vec3{-18, 0, 0});
    const ObjectId other = make(piece("long_gate", {-7, 0, -1}, 2), ann);
    make(Use{other}, ann);
    EXPECT_EQ(run(Translate{{other}, {8, 0, 0}}, ann), "not-allowed");

    make(Use{gate}, ann);
    make(strip(-5, -4, Access::closed));
    EXPECT_EQ(run(Use{gate}, ann), "not-allowed");
    EXPECT_EQ(run(Use{gate}), "ok");
    EXPECT_EQ(run(Use{gate}, ann), "ok");
}

TEST_F(FairPlay, ADoorInTheOuterWallOfAClaimStillOpensOutward) {
    rules.game.rules.outside = Access::closed;
    make(strip(0, 5, Access::reserved, ann.player()));
    const ObjectId door = make(piece("door", {0, 0, 0}), ann);
    world.set_character(ann.player(), Vec3{3, 0, 1});
    make(Use{door}, ann);
    EXPECT_LT(leaf_of(door).position.x, 0);
}

TEST_F(FairPlay, ADoorsImageHasItsHingeAtTheMirroredEndAndIsOpenToTheMirroredSide) {
    for (const char* name : {"door", "long_gate"}) {
        for (int trial = 0; trial < 16; ++trial) {
            const int axis = trial / 4 % 2 * 2;
            const bool opens_first = trial >= 8;
            const ObjectId id = make(piece(name, {7, 0, 5}, trial % 4));
            make(Use{id});
            Vec3 expected = leaf_of(id).position;
            expected[axis] *= -1;
            const Vec3 shut = pose_of(world.piece(id).value(), world.lattice()).origin;
            make(Use{id, opens_first});
            make(Mirror{{id}, {axis, 0}});
            Vec3 opener = shut * 3.0 - expected * 2.0;
            opener[axis] = -3 * shut[axis] - 2 * expected[axis];
            world.set_character(ann.player(), opener);
            make(Use{id, true}, ann);
            EXPECT_TRUE(is_near(leaf_of(id).position, expected)) << name << ' ' << trial;
            world.set_character(ann.player(), std::nullopt);
            make(Demolish{{id}});
        }
    }
}

TEST_F(FairPlay, AStoredPieceCountsAgainstThePlayerWhoseStorageHoldsIt) {
    rules.game.rules.max_objects_per_player = 3;
    const auto three_chests = [](int z) { return PlacePieces{"chest", {{{0, 0, z}}, {{1, 0, z}}, {{2, 0, z}}}}; };
    const std::vector<ObjectId> first = IdRange{make(three_chests(0), ann), 3}.ids();
    make(StorePieces{first}, bob);
    EXPECT_EQ(run(piece("chest", {9, 0, 0}), bob), "player-full");
    const std::vector<ObjectId> second = IdRange{make(three_chests(1), ann), 3}.ids();
    EXPECT_EQ(run(StorePieces{{second[0]}}, bob), "player-full");
    EXPECT_EQ(run(StorePieces{second}, ann), "ok");
    EXPECT_EQ(run(piece("chest", {9, 0, 0}), ann), "player-full");
    EXPECT_EQ(world.count_placed_by(ann.player()), 6);
}

TEST_F(FairPlay, APlacerAtTheirLimitLocksNothingInStorageAndTwoPlayersCannotMultiplyTheirShare) {
    rules.game.rules.max_objects_per_player = 1;
    const auto hand_over = [&](int x) {
        const ObjectId chest = make(piece("chest", {x, 0, 0}), ann);
        make(StorePieces{{chest}}, bob);
        return chest;
    };
    const ObjectId first = hand_over(0);
    const ObjectId second = make(piece("chest", {1, 0, 0}), ann);
    EXPECT_EQ(run(MovePiece{first, {2, 0, 0}}, bob), "ok");
    EXPECT_EQ(run(piece("chest", {3, 0, 0}), ann), "player-full");

    const Actor cat = join("cat");
    make(StorePieces{{first}}, bob);
    make(StorePieces{{second}}, cat);
    make(piece("chest", {4, 0, 0}), ann);
    EXPECT_EQ(run(MovePiece{second, {5, 0, 0}}, cat), "ok");
    EXPECT_EQ(run(MovePiece{first, {6, 0, 0}}, bob), "player-full");
}

TEST_F(FairPlay, TheOwnerOfAClaimCanTakeItsPieceOutOfAnotherClaim) {
    const ObjectId lantern = make(piece("lantern", {0, 0, 0}), ann);
    const ObjectId chest = make(piece("chest", {1, 0, 0}), ann);
    const ObjectId other = make(piece("lantern", {40, 0, 0}), bob);
    // As a smaller cell_size can leave them.
    AreaEntry moved = world.area_marked_by(other).value();
    moved.area.position = Vec3{2, 0, 1};
    commit(world, Writes{.areas = {{moved.id, moved.area}}});
    EXPECT_EQ(run(Demolish{{chest}}, ann), "not-allowed");
    EXPECT_EQ(run(Demolish{{lantern}}, bob), "not-allowed");
    EXPECT_EQ(run(Demolish{{lantern}}, ann), "ok");
}

TEST_F(FairPlay, PartsThatMayNotOverlapAreNotResizedOrMovedIntoEachOther) {
    rules.game.parts.overlap = false;
    const std::vector ids{make_part(block({0, 1, 0}), ann), make_part(block({4, 1, 0}), ann)};
    EXPECT_EQ(run(Resize{ids, east, 4}, ann), "blocked");
    EXPECT_EQ(run(SetProperties{ids, {{"position", Triple{20, 1, 0}}}}, ann), "blocked");
    EXPECT_EQ(run(SetProperties{ids, {{"position", Triple{0, 1, 0}}}}, ann), "blocked");
    EXPECT_EQ(run(Resize{ids, east, 2}, ann), "ok");

    // Parts that only touch, within the tolerance, would overlap once that is magnified.
    const std::vector close{make_part(block({0, 1, -99}), ann), make_part(block({1.9991, 1, -99}), ann)};
    EXPECT_EQ(run(Scale{.ids = close, .factor = 20, .pivot = {0, 0, -99}}, ann), "blocked");

    const std::vector<ObjectId> pasted =
        IdRange{make(PlaceBuild{{Part{block({0, 1, 9})}, Part{block({1, 1, 9})}, Part{block({5, 1, 9})}}}, ann), 3}
            .ids();
    EXPECT_EQ(run(Translate{pasted, {0, 0, 3}}, ann), "ok");
    EXPECT_EQ(run(Scale{.ids = pasted, .factor = 0.5, .pivot = {0, 0, 12}}, ann), "ok");
    EXPECT_EQ(run(Scale{.ids = pasted, .factor = 2, .pivot = {0, 0, 12}}, ann), "ok");
    EXPECT_EQ(run(Resize{pasted, east, 1}, ann), "ok");
    EXPECT_EQ(run(Resize{pasted, east, 2}, ann), "blocked");
}

TEST_F(FairPlay, AProtectedPartInItsGroupDoesNotKeepAWallGrouped) {
    const ObjectId wall = make(piece("wall", {0, 0, 0}), ann);
    const ObjectId lock = make_part(block({9, 1, 0}), bob);
    make(Group{{wall, lock}}, bob);
    EXPECT_EQ(run(Ungroup{{lock}}, ann), "not-allowed");
    EXPECT_EQ(run(Ungroup{{wall, lock}}, ann), "ok");
    EXPECT_EQ(world.with_groups({wall}), std::vector{wall});
    EXPECT_NE(world.part(lock).value().group, GroupId::none);
}

TEST_F(FairPlay, TheGameAloneDemolishesStoredPiecesAnyNumberAtOnce) {
    const std::vector ids{make(GrantPiece{"chest"}, Actor::game_for(ann.player())), make(GrantPiece{"chest"}),
                          make(piece("chest", {0, 0, 0}))};
    EXPECT_EQ(run(Demolish{ids}, ann), "invalid");
    EXPECT_EQ(run(Demolish{ids}), "ok");
    EXPECT_EQ(world.object_count(), 0);
}

TEST_F(WithReach, AConnectedPlayerWithNoCharacterReachesNothingAndAScriptedOneAnything) {
    Room room(World(), {.game = game(), .walks_characters = false});
    room.submit(Actor::game(), Join{{"ann"}}, {});
    EXPECT_EQ(answer_in(room, place_at(500)), "ok");
    Page page(room, PlayerId{1});
    page.deliver_to_room();
    page.deliver_to_page();
    EXPECT_EQ(answer_in(room, place_at(3)), "out-of-range");
    EXPECT_EQ(page.replica.check(place_at(3)).value().reason, Reason::out_of_range);
    room.set_character(PlayerId{1}, Vec3{0});
    EXPECT_EQ(answer_in(room, place_at(3)), "ok");
    room.set_character(PlayerId{1}, std::nullopt);
    EXPECT_EQ(answer_in(room, place_at(3)), "out-of-range");
    page.cut_off();
    tick(room);
    EXPECT_EQ(answer_in(room, place_at(500)), "ok");
}

}  // namespace trowel::test
