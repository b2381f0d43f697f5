#include "editing_page.hpp"
#include "yard.hpp"

#include <trowel/tools/actions.hpp>
#include <trowel/tools/controls.hpp>
#include <trowel/tools/hud.hpp>

// What keeps a new player from losing work or money by accident.
namespace trowel::test {
namespace {

class Safeguards : public Editing {
protected:
    explicit Safeguards(Game game = yard()) : Editing(std::move(game)) {}

    ObjectId own(const Command& command) {
        const ObjectId id = room.world().next_id();
        room.submit(Actor::as(page.replica.player()), command,
                    [](const Answer& answer) { EXPECT_EQ(answer.refusal, std::nullopt); });
        settle({&page});
        return id;
    }

    std::optional<Refusal> click(double x, double z, bool is_second = false) {
        controls.move_pointer(EditingPage::pixel_of(x, z));
        controls.press("MouseLeft");
        if (is_second) {
            controls.mark_double_click();
        }
        return controls.release("MouseLeft");
    }

    void double_click(double x, double z) {
        click(x, z);
        click(x, z, true);
        settle({&page});
    }

    void swipe(const Pixel& from, const Pixel& to) {
        controls.move_pointer(from, true);
        controls.press(Controls::touch);
        controls.move_pointer(to, true);
        controls.release(Controls::touch);
        editor.lose_pointer();
        settle({&page});
    }

    void tap(double x, double z) { swipe(EditingPage::pixel_of(x, z), EditingPage::pixel_of(x + 0.5, z)); }

    void hold(const std::string& name) {
        editor.set_tool(Tool::place);
        editor.pieces().hold_new(name);
    }

    void demolish_with_remove_tool() {
        editor.set_tool(Tool::remove);
        editor.pieces().set_options({.remove_stores = false});
    }

    [[nodiscard]] Vec3 position_of(ObjectId id) const { return room.world().solid(id).value().position; }

    Controls controls{editor};
    const PieceToolState& tool = editor.pieces().state();
};

Game with_sea() {
    Game game = yard();
    game.grid.lattice.bounds.low.y = 0;
    game.ground = {.height = -6, .sea_level = 0};
    return game;
}

class AtSea : public Safeguards {
protected:
    AtSea() : Safeguards(with_sea()) {}
};

}  // namespace

TEST_F(Safeguards, ADoubleClickBuysOneAndDemolishesOne) {
    hold("chest");
    double_click(1, 1);
    EXPECT_EQ(room.world().piece_count(), 1U);
    for (int count = 0; count < 3; ++count) {
        click(1, 1);
    }
    settle({&page});
    EXPECT_EQ(room.world().piece_count(), 4U);
    demolish_with_remove_tool();
    double_click(1, 1);
    EXPECT_EQ(room.world().piece_count(), 3U);
}

TEST_F(Safeguards, ADoubleClickStillStacksFreePartsAndSelectsWithinAGroup) {
    editor.set_tool(Tool::build);
    double_click(0, 0);
    ASSERT_EQ(room.world().part_count(), 2U);
    own(Group{room.world().part_ids()});
    editor.set_tool(Tool::select);
    double_click(0, 0);
    EXPECT_EQ(editor.selection().ids().size(), 1U);
}

TEST_F(Safeguards, ADoubleClickLeavesWhatItPicksUpInHand) {
    const ObjectId chest = own(piece("chest", {0, 0, 0}));
    editor.set_tool(Tool::move);
    double_click(1, 1);
    EXPECT_EQ(tool.held, chest);
}

TEST_F(Safeguards, EveryWayOfLeavingPiecesOutsideTheirClaimIsCountedAndWaits) {
    const ObjectId lantern = own(piece("lantern", {0, 0, 0}));
    const ObjectId near = own(piece("chest", {1, 0, 0}));
    own(PlacePieces{"floor", {{{-3, 0, 0}}, {{-3, 0, 1}}}});
    own(piece("chest", {20, 0, 0}));
    editor.set_confirms_claim_loss(true);
    const auto before = room.world().contents();
    const auto loss_by = [&](const std::function<void()>& act) {
        act();
        const std::optional<ClaimLoss> loss = editor.unconfirmed();
        editor.confirm(false);
        settle({&page});
        EXPECT_TRUE(room.world().contents() == before);
        return loss;
    };
    const ClaimLoss by_moving{false, 2};
    const ClaimLoss by_ending{true, 3};
    editor.select({lantern});
    EXPECT_EQ(loss_by([&] { delete_or_cancel(editor); }), by_ending);
    EXPECT_EQ(loss_by([&] { cut(editor); }), by_ending);
    EXPECT_EQ(loss_by([&] { center_on(editor, 0, 7); }), by_moving);
    press_at(1, 1);
    point_at(7, 1);
    EXPECT_EQ(editor.preview().claim_loss, by_moving);
    EXPECT_EQ(loss_by([&] { editor.release(); }), by_moving);
    editor.set_tool(Tool::remove);
    EXPECT_EQ(loss_by([&] { click(1, 1); }), by_ending);
    EXPECT_EQ(tool.stranded, 3U);
    editor.set_tool(Tool::move);
    click(1, 1);
    EXPECT_EQ(loss_by([&] { click(7, 1); }), by_moving);
    editor.select({lantern, near});
    EXPECT_EQ(loss_by([&] { delete_or_cancel(editor); }), (ClaimLoss{true, 2}));

    delete_or_cancel(editor);
    EXPECT_FALSE(editor.confirm(true));
    settle({&page});
    EXPECT_TRUE(room.world().areas().empty());
}

TEST_F(Safeguards, AnUndoOrRedoThatWouldEndAClaimWaitsHoweverOftenItIsAskedFor) {
    editor.set_confirms_claim_loss(true);
    const ObjectId lantern = own(piece("lantern", {0, 0, 0}));
    editor.submit(StorePieces{{lantern}});
    editor.submit(MovePiece{lantern, {0, 0, 0}});
    settle({&page});
    room.submit(Actor::game(), piece("chest", {1, 0, 0}), {});
    const auto expect_it_waits = [&](const Command& reversal) {
        for (int count = 0; count < 5; ++count) {
            editor.submit(reversal);
        }
        settle({&page});
        EXPECT_EQ(room.world().areas().size(), 1U);
        EXPECT_EQ(editor.unconfirmed(), (ClaimLoss{true, 1}));
        editor.confirm(true);
        settle({&page});
        EXPECT_TRUE(room.world().areas().empty());
    };
    expect_it_waits(Undo());
    editor.submit(Undo());
    expect_it_waits(Redo());
}

TEST_F(Safeguards, AStoredPieceIsUsedBeforeAnotherIsBought) {
    const ObjectId chest = own(piece("chest", {0, 0, 0}));
    editor.submit(StorePieces{{chest}});
    settle({&page});
    editor.pieces().set_options({.prefers_stored = true});
    hold("chest");
    click(2, 2);
    click(3, 3);
    settle({&page});
    EXPECT_TRUE(room.world().stands(chest));
    EXPECT_EQ(room.world().piece_count(), 1U);
}

TEST_F(Safeguards, ASecondClickThatSlipsOrFollowsThePipetteBuysNothing) {
    hold("chest");
    click(1, 1);
    controls.press("MouseLeft");
    controls.mark_double_click();
    controls.move_pointer(EditingPage::pixel_of(1.6, 1.6));
    controls.release("MouseLeft");
    settle({&page});
    editor.set_tool(Tool::pipette);
    double_click(1, 1);
    EXPECT_EQ(editor.tool(), Tool::place);
    EXPECT_EQ(room.world().piece_count(), 1U);
}

TEST_F(Safeguards, ANudgeThatShowsIsKeptWhenAnotherKeyComesFirstAndATapsAimEndsWithItsTool) {
    const ObjectId id = build_row().front();
    editor.select({id});
    controls.key_down("PageUp");
    controls.press("KeyQ");
    settle({&page});
    EXPECT_EQ(position_of(id).y, 1.5);
    controls.set_touch_mode(TouchMode::tap);
    tap(5, 5);
    EXPECT_TRUE(editor.aimed_line());
    editor.set_tool(Tool::remove);
    EXPECT_FALSE(editor.aimed_line());
}

TEST_F(Safeguards, ABaseThatMovesWithItsClaimIsNotAskedAbout) {
    own(piece("lantern", {0, 0, 0}));
    own(piece("chest", {-3, 0, 0}));
    editor.set_confirms_claim_loss(true);
    select_all(editor);
    EXPECT_FALSE(center_on(editor, 0, 30));
    EXPECT_FALSE(editor.unconfirmed());
}

TEST_F(Safeguards, DeleteLetsGoOfWhatIsInHandAndLeavesTheSelection) {
    editor.select(build_row());
    copy(editor);
    for (const bool pastes : {true, false}) {
        pastes ? void(paste(editor)) : editor.set_tool(Tool::build);
        EXPECT_FALSE(delete_or_cancel(editor));
        EXPECT_EQ(editor.tool(), Tool::select);
        EXPECT_EQ(page.replica.world().part_count(), 3U);
    }
    delete_or_cancel(editor);
    EXPECT_EQ(page.replica.world().part_count(), 0U);
}

TEST_F(Safeguards, WhatIsSunkOrWouldBeIsCountedAsUnderground) {
    editor.select(build_row());
    EXPECT_EQ(editor.underground_count(), 0U);
    suggest_repeat(editor, -up, 2, 1);
    EXPECT_EQ(editor.underground_count(), 6U);
    center_on(editor, 1, -1);
    EXPECT_EQ(editor.underground_count(), 0U);
    controls.key_down("PageDown");
    EXPECT_EQ(editor.underground_count(), 3U);
    controls.release("PageDown");
    EXPECT_EQ(editor.underground_count(), 3U);
    editor.select({});
    EXPECT_EQ(editor.underground_count(), 0U);
}

TEST_F(Safeguards, AStoredPieceThatAnotherHasPutDownStaysThere) {
    const ObjectId chest = own(piece("chest", {0, 0, 0}));
    const ObjectId spare = own(piece("chest", {1, 0, 0}));
    own(StorePieces{{chest, spare}});
    editor.set_tool(Tool::place);
    editor.pieces().hold_stored(chest);
    own(MovePiece{chest, {5, 0, 5}});
    EXPECT_EQ(tool.held, spare);

    // This time the page has not heard.
    EXPECT_FALSE(click(1, 1));
    room.submit(Actor::game(), MovePiece{spare, {6, 0, 5}}, {});
    settle({&page});
    EXPECT_EQ(click(3, 1).value().reason, Reason::not_stored);
    settle({&page});
    EXPECT_EQ(room.world().piece(spare).value().placement.cell, (Cell{6, 0, 5}));
}

TEST_F(Safeguards, AFingerLooksRoundUnlessItStartsOnTheSelection) {
    const std::vector<ObjectId> row = build_row();
    controls.set_touch_mode(TouchMode::tap);
    const auto before = room.world().contents();
    for (const Tool each : {Tool::select, Tool::translate, Tool::build, Tool::paint, Tool::place, Tool::remove}) {
        editor.set_tool(each);
        EXPECT_FALSE(controls.captures_touch_at(EditingPage::pixel_of(0, 0)));
        swipe(EditingPage::pixel_of(0, 0), EditingPage::pixel_of(20, 20));
        swipe(EditingPage::pixel_of(-9, -9), EditingPage::pixel_of(20, 20));
        EXPECT_TRUE(editor.selection().ids().empty());
    }
    editor.set_tool(Tool::select);
    tap(0, 0);
    tap(0, 0);
    EXPECT_EQ(editor.selection().ids(), std::vector{row[0]});
    EXPECT_TRUE(room.world().contents() == before);
    swipe(EditingPage::pixel_of(0, 0), EditingPage::pixel_of(0, 20));
    EXPECT_EQ(position_of(row[0]), (Vec3{0, 1, 20}));
}

TEST_F(Safeguards, ATapAimsAPartAndPlacePutsItDownOnce) {
    controls.set_touch_mode(TouchMode::tap);
    editor.set_tool(Tool::build);
    tap(5, 5);
    EXPECT_TRUE(editor.preview().ghost);
    EXPECT_EQ(room.world().part_count(), 0U);
    controls.work(Control::place);
    controls.work(Control::place);
    EXPECT_EQ(page.replica.world().part_count(), 1U);
}

TEST_F(Safeguards, TheRemoveAndCarryToolsWorkOnParts) {
    const std::vector<ObjectId> row = build_row();
    own(Group{{row[1], row[2]}});
    editor.set_tool(Tool::remove);
    click(0, 0);
    EXPECT_TRUE(page.replica.world().contains(row[0]));
    editor.pieces().set_options({.includes_parts = true});
    click(0, 0);
    editor.set_tool(Tool::move);
    click(5, 0);
    point_at(5, 30);
    EXPECT_TRUE(editor.is_carrying());
    editor.back_out();
    EXPECT_EQ(editor.tool(), Tool::move);
    click(5, 0);
    click(5, 10);
    settle({&page});
    EXPECT_FALSE(editor.is_carrying());
    EXPECT_FALSE(room.world().contains(row[0]));
    EXPECT_EQ(position_of(row[2]), (Vec3{10, 1, 10}));

    click(5, 10);
    own(Demolish{{row[1], row[2]}});
    EXPECT_FALSE(editor.is_carrying());
    EXPECT_FALSE(click(0, 0));
}

TEST_F(Safeguards, ACarriedPieceKeepsThePointThatWasGrabbedUnderThePointer) {
    const ObjectId bench = own(piece("bench", {0, 0, 0}));
    editor.set_tool(Tool::move);
    PieceTool& pieces = editor.pieces();
    const auto aim_at = [&](const Vec3& point) { pieces.aim(ray_toward(point + Vec3{0, 10, 30}, point)); };
    aim_at({3.5, 2, 1});
    pieces.press();
    pieces.release();
    ASSERT_EQ(tool.held, bench);
    EXPECT_EQ(tool.aimed, (Placement{{0, 0, 0}}));
    aim_at({3.5 + 6, 2, 1 - 4});
    EXPECT_EQ(tool.aimed, (Placement{{3, 0, -2}}));
}

TEST_F(Safeguards, AHeldNudgeIsOneStep) {
    const ObjectId id = build_row().front();
    editor.select({id});
    for (int repeat = 0; repeat < 1000; ++repeat) {
        controls.key_down("PageUp");
    }
    EXPECT_EQ(editor.preview().motion.value().offset, up * 500.0);
    controls.release("PageUp");
    settle({&page});
    EXPECT_EQ(position_of(id).y, 501);
    EXPECT_EQ(page.replica.undo_depth().undo, 1U);
}

TEST_F(Safeguards, AnAngleCanBeSteppedRightRound) {
    const ObjectId id = build_row().front();
    editor.select({id});
    for (int degrees = 15; degrees <= 360; degrees += 15) {
        const double shown = std::get<Triple>(editor.properties().at("orientation"))[0].value();
        editor.set_properties({{"orientation", Triple{shown + 15, {}, {}}}});
        settle({&page});
        EXPECT_EQ(std::get<Triple>(editor.properties().at("orientation")),
                  (Triple{std::remainder(degrees, 360), 0, 0}));
        EXPECT_TRUE(
            is_near(room.world().solid(id).value().rotation.matrix()[1], Rotation::about(east, degrees).matrix()[1]));
    }
}

TEST_F(Safeguards, WhatIsRoundShowsTheSizeThatItHas) {
    editor.select(build(std::vector{Solid{Shape::ball, {0, 5, 0}, {8, 1, 4}}}));
    EXPECT_EQ(std::get<Triple>(editor.properties().at("size")), (Triple{1, 1, 1}));
    editor.set_properties({{"shape", std::string("cylinder")}});
    EXPECT_EQ(std::get<Triple>(editor.properties().at("size")), (Triple{8, 1, 1}));
}

TEST_F(Safeguards, ARowFollowsLocalAxes) {
    const Rotation turned = Rotation::about(up, 30);
    editor.select(build(std::vector{block({0, 1, 0}, {6, 2, 2}, turned)}));
    editor.set_settings({.local_axes = true});
    repeat(editor, east, 2, 1);
    settle({&page});
    EXPECT_TRUE(is_near(position_of(editor.selection().ids().back()), up + turned.matrix()[0] * 14.0, 1e-4));
}

TEST_F(Safeguards, DemolishingShowsTheRefundThatItThenGives) {
    own(piece("bench", {0, 0, 0}));
    demolish_with_remove_tool();
    point_at(1, 1);
    EXPECT_EQ(tool.refund, (Price{{"timber", 2}}));
    click(1, 1);
    settle({&page});
    EXPECT_EQ(balances(page.replica), (Price{{"timber", 97}}));
}

TEST_F(Safeguards, AVisitorMayBuildOnceTheyAreAGuest) {
    const PlayerId vi = join("vi", Role::visitor);
    EditingPage visitors(room, vi);
    own(piece("lantern", {0, 0, 0}));
    room.submit(Actor::game(), SetArea{.area = {.position = {99, 0, 0}, .radius = 5, .access = Access::add_only}}, {});
    settle({&page, &visitors});
    EXPECT_FALSE(permissions_of(visitors.replica).build);
    own(SetGuest{room.world().areas().begin()->first, vi});
    settle({&page, &visitors});
    const Permissions permissions = permissions_of(visitors.replica);
    EXPECT_TRUE(permissions.build && !permissions.share && !permissions.manage);
    EXPECT_TRUE(permissions_of(page.replica).manage);
}

TEST_F(AtSea, TheAimStopsAtTheSurfaceAndTheRefusalSaysWhy) {
    const Ray ray = ray_toward({1, 5, 31}, {1, 0, 1});
    hold("floor");
    editor.pieces().aim(ray);
    EXPECT_EQ(tool.aimed, (Placement{{0, 0, 0}}));
    hold("post");
    editor.pieces().aim(ray);
    EXPECT_EQ(tool.aimed, (Placement{{0, 0, 0}}));
    EXPECT_EQ(tool.refusal, Refusal(Reason::blocked, "It must stand on dry land"));
    editor.hold({tool.ghosts.at(0)});
    point_at(9, 9);
    EXPECT_EQ(editor.refusal(), Refusal(Reason::blocked, "It must stand on dry land"));
}

TEST_F(Yard, AStoredClaimKeepsItsGuestsForItsOwnerAlone) {
    rules.game.rules.storage = OwnerScope::world;
    const Actor ann = join("ann");
    const Actor bob = join("bob");
    const Actor cy = join("cy");
    const ObjectId lantern = make(piece("lantern", {0, 0, 0}), ann);
    const auto claim = [&] { return world.area_marked_by(lantern).value(); };
    make(SetGuest{claim().id, cy.player()}, ann);
    for (int round = 0; round < 1000; ++round) {
        ASSERT_EQ(run(StorePieces{{lantern}}, ann), "ok");
        ASSERT_EQ(run(MovePiece{lantern, {round % 9, 0, 0}}, ann), "ok");
        ASSERT_EQ(claim().area.guests, std::vector{cy.player()});
    }
    ASSERT_EQ(run(StorePieces{{lantern}}, ann), "ok");
    ASSERT_EQ(run(MovePiece{lantern, {0, 0, 0}}, bob), "ok");
    EXPECT_TRUE(claim().area.guests.empty());
    EXPECT_TRUE(world.written_traits(Holder::of(lantern)).empty());
}

TEST_F(Yard, ARefusalSaysWhatToDoNext) {
    rules.game.rules.outside = Access::closed;
    const Actor ann = join("Ann");
    const Actor wordy = join("Wolfeschlegelsteinhausenbergerdorff");
    const auto told = [&](const Actor& actor, const Cell& cell) {
        const Explanation explanation =
            explain_refusal(rules.game, find_refusal(rules, world, actor, piece("chest", cell)).value());
        return explanation.title + " / " + explanation.advice;
    };
    EXPECT_EQ(told(ann, {1, 0, 0}), "This land is unclaimed / Place the Lantern to claim it");
    make(piece("lantern", {0, 0, 0}), ann);
    make(piece("lantern", {40, 0, 0}), wordy);
    EXPECT_EQ(told(wordy, {1, 0, 0}), "This is Ann's land / They can add you as a guest");
    EXPECT_EQ(told(ann, {41, 0, 0}), "This is Wolfeschlegelste…'s land / They can add you as a guest");
}

TEST(Explanations, ADetailNeverComesUnderAUsualLineThatItMightContradict) {
    Game game;
    EXPECT_EQ(explain_refusal(game, Refusal(Reason::blocked, "Needs a quarry nearby")).title, "Needs a quarry nearby");
    EXPECT_EQ(explain_refusal(game, Refusal(Reason::no_resource, "Timber")).title, "You do not have enough");
    EXPECT_EQ(explain_refusal(game, Refusal(Reason::occupied)).title, "That place is taken");
    EXPECT_EQ(explain_refusal(game, Refusal(Reason::blocked, "Max. 3 beds")).title, "Max. 3 beds");
    game.lines[Reason::blocked] = "Not there";
    EXPECT_EQ(explain_refusal(game, Refusal(Reason::blocked, "Too steep")).advice, "Too steep");
}

}  // namespace trowel::test
