#include "editing_page.hpp"
#include "yard.hpp"

#include <trowel/tools/controls.hpp>
#include <trowel/tools/hud.hpp>

namespace trowel::test {
namespace {

class GridTool : public Network {
protected:
    GridTool() : Network(yard()) { settle({&page}); }

    ObjectId make(const Command& command) {
        const ObjectId id = room.world().next_id();
        room.submit(Actor::game_for(ann), command,
                    [](const Answer& answer) { EXPECT_EQ(answer.refusal, std::nullopt); });
        settle({&page});
        return id;
    }

    void hold(const std::string& name) {
        page.editor.set_tool(Tool::place);
        tool.hold_new(name);
    }

    void point_at(double x, double z) { controls.move_pointer(EditingPage::pixel_of(x, z)); }

    std::optional<Refusal> hit(std::string_view key) {
        controls.press(key);
        return controls.release(key);
    }

    std::optional<Refusal> click_at(double x, double z) {
        point_at(x, z);
        return hit("MouseLeft");
    }

    [[nodiscard]] std::string_view refusal() const { return state.refusal ? name_of(state.refusal->reason) : "none"; }

    PlayerId ann = join("ann", Role::member);
    EditingPage page{room, ann};
    Controls controls{page.editor};
    PieceTool& tool = page.editor.pieces();
    const PieceToolState& state = tool.state();
    const World& seen = page.replica.world();
};

}  // namespace

TEST_F(GridTool, AClickPlacesTheGhostAsItIsTurned) {
    hold("bench");
    point_at(5, 5);
    hit("KeyR");
    EXPECT_EQ(state.aimed, (Placement{{2, 0, 2}, 1}));
    EXPECT_EQ(state.price, (Price{{"timber", 5}}));
    EXPECT_FALSE(hit("MouseLeft"));
    EXPECT_TRUE(state.pending);
    EXPECT_EQ(seen.piece_count(), 1U);
    settle({&page});
    EXPECT_FALSE(state.pending);
    EXPECT_NE(room.world().piece_at({{2, 0, 3}}), ObjectId::none);
    EXPECT_EQ(balances(page.replica), (Price{{"timber", 95}}));
}

TEST_F(GridTool, NoRedGhostCoversAPieceUntilTheAimHasLeftItOnce) {
    hold("floor");
    click_at(1, 1);
    settle({&page});
    point_at(1.5, 1);
    EXPECT_TRUE(state.ghosts.empty());
    EXPECT_FALSE(hit("MouseLeft"));
    point_at(3, 1);
    point_at(1, 1);
    EXPECT_EQ(refusal(), "occupied");
}

TEST_F(GridTool, ARedGhostSaysWhyAndSendsNothing) {
    make(SetArea{.area = strip(0, 4, Access::closed)});
    hold("chest");
    EXPECT_EQ(click_at(1, 1), Refusal(Reason::not_allowed, "Nobody builds here"));
    EXPECT_EQ(refusal(), "not-allowed");
    EXPECT_TRUE(page.outbox.empty());
    point_at(-1, 1);
    EXPECT_EQ(refusal(), "none");
}

TEST_F(GridTool, TheRoomsRefusalStaysOnItsSlotUntilTheAimMovesOnOrACancel) {
    const PlayerId bob = join("bob");
    hold("chest");
    for (const bool cancels : {false, true}) {
        EXPECT_FALSE(click_at(1, 1));
        // He crosses the slot just as the room judges, and the page never sees him there.
        room.set_character(bob, Vec3{1, 0, 1});
        page.deliver_to_room();
        room.set_character(bob, std::nullopt);
        settle({&page});
        point_at(1.5, 0.5);
        EXPECT_EQ(refusal(), "blocked");
        if (cancels) {
            tool.cancel();
        } else {
            point_at(3, 1);
        }
        point_at(1, 1);
        EXPECT_EQ(refusal(), "none");
    }
}

TEST_F(GridTool, ADragLaysOneCommandAtItsTotalPriceAndLeavesOutWhatIsThere) {
    make(piece("floor", {1, 0, 1}));
    hold("floor");
    point_at(1, 1);
    controls.press("MouseLeft");
    point_at(5, 3);
    EXPECT_EQ(state.ghosts.size(), 5U);
    EXPECT_EQ(state.price, (Price{{"timber", 10}}));
    point_at(21, 21);
    EXPECT_EQ(refusal(), "no-resource");
    point_at(5, 3);
    EXPECT_FALSE(controls.release("MouseLeft"));
    EXPECT_EQ(page.outbox.size(), 1U);
    EXPECT_EQ(seen.piece_count(), 6U);
}

TEST_F(GridTool, WithTimberForOneWallTwoQuickClicksLeaveOne) {
    make(SetTrait{timber_of(ann), 2});
    hold("wall");
    click_at(0.2, 1);
    click_at(0.2, 5);
    settle({&page});
    EXPECT_EQ(seen.piece_count(), 1U);
    EXPECT_TRUE(seen.contents() == room.world().contents());
    EXPECT_EQ(seen.number(timber_of(ann)), 0);
    EXPECT_EQ(refusal(), "no-resource");
}

TEST_F(GridTool, MovePicksUpAndPutsDownAndWritesNothingBetween) {
    const ObjectId chest = make(piece("chest", {0, 0, 0}));
    hit("KeyM");
    point_at(1, 1);
    EXPECT_EQ(state.target, chest);
    hit("MouseLeft");
    EXPECT_EQ(state.held, chest);
    EXPECT_EQ(state.aimed->cell, Cell(0, 0, 0));
    EXPECT_TRUE(page.outbox.empty());
    click_at(7, 1);
    settle({&page});
    EXPECT_EQ(room.world().piece_at({{3, 0, 0}}), chest);
    EXPECT_EQ(state.held, ObjectId::none);
}

TEST_F(GridTool, APieceThatCouldNotBePutWhereItStandsCanStillBePickedUp) {
    const ObjectId chest = make(piece("chest", {0, 0, 0}));
    page.replica.set_character(ann, Vec3{1, 0, 1});
    hit("KeyM");
    EXPECT_FALSE(click_at(1, 1));
    EXPECT_EQ(state.held, chest);
    EXPECT_EQ(refusal(), "blocked");
    tool.cancel();
    make(SetArea{.area = strip(0, 0, Access::add_only)});
    EXPECT_EQ(hit("MouseLeft").value().reason, Reason::not_allowed);
}

TEST_F(GridTool, ADraggedPieceMovesByCellsAndSaysWhereItWouldBeRefused) {
    const ObjectId chest = make(piece("chest", {0, 0, 0}));
    make(SetArea{.area = strip(5, 9, Access::closed)});
    point_at(1, 1);
    controls.press("MouseLeft");
    point_at(13, 1);
    EXPECT_EQ(page.editor.preview().refusal.value().reason, Reason::not_allowed);
    point_at(5.4, 1);
    EXPECT_FALSE(page.editor.preview().refusal);
    EXPECT_FALSE(controls.release("MouseLeft"));
    EXPECT_EQ(seen.piece_at({{2, 0, 0}}), chest);
}

TEST_F(GridTool, RemoveWarnsOfAClaimThatWouldGoWithItsPiece) {
    make(piece("lantern", {0, 0, 0}));
    make(piece("chest", {1, 0, 0}));
    hit("KeyV");
    point_at(1, 1);
    EXPECT_TRUE(state.ends_claim);
    point_at(3, 1);
    EXPECT_FALSE(state.ends_claim);
}

TEST_F(GridTool, AnInterruptedMoveLeavesThePieceWhereItStood) {
    const ObjectId chest = make(piece("chest", {0, 0, 0}));
    hit("KeyM");
    click_at(1, 1);
    controls.press("MouseRight");
    point_at(20, 9);
    controls.release("MouseRight");
    EXPECT_EQ(state.held, chest);
    page.cut_off();
    EXPECT_TRUE(hit("MouseLeft"));
    page.connect();
    settle({&page});
    EXPECT_EQ(seen.piece_at({{0, 0, 0}}), chest);
    EXPECT_EQ(room.world().piece_at({{0, 0, 0}}), chest);
}

TEST_F(GridTool, CancelPutsAHeldPieceBackAndThenCallsTheGame) {
    make(piece("chest", {0, 0, 0}));
    int cancels = 0;
    tool.set_options({.on_cancel = [&] { cancels += state.held == ObjectId::none ? 1 : 100; }});
    hit("KeyM");
    for (const char* key : {"MouseRight", "KeyX"}) {
        click_at(1, 1);
        EXPECT_NE(state.held, ObjectId::none);
        hit(key);
    }
    EXPECT_EQ(cancels, 2);
    EXPECT_TRUE(page.outbox.empty());
}

TEST_F(GridTool, RemoveStoresOrDemolishesAndStoredPiecesComeOutOneAfterAnother) {
    const ObjectId first = make(PlacePieces{"roof", {{{0, 0, 0}}, {{1, 0, 0}}, {{2, 0, 0}}}, "red"});
    make(GrantPiece{"roof", "slate"});
    hit("KeyV");
    click_at(1, 1);
    click_at(3, 1);
    tool.set_options({.remove_stores = false});
    click_at(5, 1);
    settle({&page});
    const std::vector<StoredGroup> groups = stored_pieces(page.replica);
    ASSERT_EQ(groups.size(), 2U);
    EXPECT_EQ(groups[0].variant, "red");
    EXPECT_EQ(groups[0].ids, (IdRange{first, 2}.ids()));

    page.editor.set_tool(Tool::place);
    tool.hold_stored(first);
    for (const double x : {11, 13, 15}) {
        click_at(x, 1);
    }
    settle({&page});
    EXPECT_EQ(seen.piece_count(), 2U);
    EXPECT_EQ(seen.number(timber_of(ann)), 92);
}

TEST_F(GridTool, ATapOnlyAimsAndAFingersDragDoesNot) {
    hold("chest");
    const auto touch = [&](double from_x, double to_x) {
        controls.move_pointer(EditingPage::pixel_of(from_x, 1), true);
        controls.press(Controls::touch);
        controls.move_pointer(EditingPage::pixel_of(to_x, 1), true);
        controls.release(Controls::touch);
    };
    touch(5, 5.5);
    touch(11, 21);
    EXPECT_EQ(state.aimed->cell, Cell(2, 0, 0));
    EXPECT_EQ(seen.piece_count(), 0U);
    controls.work(Control::place);
    EXPECT_NE(seen.piece_at({{2, 0, 0}}), ObjectId::none);
    controls.work(Control::place);
    EXPECT_EQ(seen.piece_count(), 1U);
}

TEST_F(GridTool, ItAimsFromTheCentreWhileTheCursorIsCapturedAndNoFurtherThanItsDistance) {
    hold("chest");
    point_at(21, 21);
    page.editor.set_cursor_captured(true);
    EXPECT_EQ(state.aimed->cell, Cell(0, 0, 0));
    tool.set_options({.aim_distance = 100});
    EXPECT_FALSE(state.aimed);
    EXPECT_FALSE(hit("MouseLeft"));
    EXPECT_TRUE(page.outbox.empty());
}

TEST_F(GridTool, KeysAreReboundWholeOrNotAtAllAndACameraDragNeverPlaces) {
    using Bindings = std::vector<KeyTable::Binding>;
    const auto clash = controls.keys().bind(Bindings{{Control::rotate, {"Home"}}, {Control::place, {"KeyW"}}});
    EXPECT_EQ(clash->cause, "KeyW is already the key for fly_forward");
    EXPECT_EQ(controls.keys().control_of("KeyR"), Control::rotate);
    EXPECT_TRUE(controls.keys().bind(Bindings{{Control::rotate, {"Escape"}}}));
    EXPECT_FALSE(controls.keys().bind(Bindings{{Control::place, {"MouseRight", "Enter"}}, {Control::cancel, {}}}));

    hold("chest");
    click_at(1, 1);
    controls.press("MouseRight");
    point_at(9, 1);
    controls.release("MouseRight");
    EXPECT_EQ(seen.piece_count(), 0U);
    hit("MouseRight");
    hit("Enter");
    EXPECT_EQ(seen.piece_count(), 2U);
}

TEST_F(GridTool, AnAreaHasFourStandingsAndItsOwnerSetsItsGuests) {
    const PlayerId bob = join("bob", Role::member);
    const ObjectId area = make(SetArea{.area = strip(0, 4, Access::reserved, ann)});
    EXPECT_EQ(standing_in(strip(0, 0, Access::closed, ann), ann), Standing::closed);
    EXPECT_EQ(standing_in(strip(0, 0, Access::add_only), ann), Standing::add_only);
    for (const bool admitted : {true, false}) {
        EXPECT_FALSE(page.replica.submit(SetGuest{area, bob, admitted}));
        settle({&page});
        EXPECT_EQ(standing_in(room.world().areas().at(area), bob), admitted ? Standing::admitted : Standing::excluded);
    }
}

}  // namespace trowel::test
