#include "editing_page.hpp"
#include "yard.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/actions.hpp>

namespace trowel::test {
namespace {

class Tools : public Editing {
protected:
    Tools() : Editing(yard()) {}

    void set(Properties values) { editor.set_settings(*with_values(editor.settings(), std::move(values))); }

    /// As the room has saved it.
    Solid saved(ObjectId id) {
        settle({&page});
        EXPECT_TRUE(page.replica.world().contents() == store.disk.contents());
        return store.disk.solid(id).value();
    }

    void pull(const Pixel& from, const Pixel& to) {
        editor.move_pointer(from);
        editor.press(false);
        editor.move_pointer(glm::mix(from, to, 0.5));
        editor.move_pointer(to);
        EXPECT_FALSE(editor.release());
    }

    /// Along its own path, by ten pixels to a unit.
    void pull_handle(int axis, int sign, const Pixel& by) {
        const auto is_it = [&](const Handle& handle) { return handle.axis == axis && handle.sign == sign; };
        const auto handle = std::ranges::find_if(editor.handles(), is_it);
        ASSERT_NE(handle, editor.handles().end());
        const Pixel from = handle->path.back();
        pull(from, from + by * 10.0);
    }

    void look_from(const Vec3& eye) {
        editor.set_view({glm::perspective(0.8, 1.0, 0.1, 1000.0) * glm::lookAt(eye, up, up), {1000, 1000}});
    }

    [[nodiscard]] Pixel pixel_of(const Vec3& point) const { return editor.sight().view.pixel_of(point).value(); }
    [[nodiscard]] const Part& ghost() const { return std::get<Part>(editor.preview().ghost.value().build->front()); }

    const Rotation quarter = Rotation::about(up, 90);
};

}  // namespace

TEST_F(Tools, SettingsGoByPropertyNamesAndAShapeIsForcedToBlockByAnotherType) {
    const Properties usual = values_of(editor.settings());
    for (const auto& [name, value] : Properties{{"type", "block"},
                                                {"shape", "block"},
                                                {"material", "smooth_plastic"},
                                                {"anchored", true},
                                                {"protected", true},
                                                {"transparency", 0.0},
                                                {"reflectance", 0.0},
                                                {"size", Triple{2, 2, 2}},
                                                {"build_increment", 0.5}}) {
        EXPECT_TRUE(usual.at(name) == value) << name;
    }
    set({{"shape", "ball"}, {"type", "truss"}});
    EXPECT_EQ(editor.settings().part.solid.shape, Shape::truss);
    set({{"type", "block"}, {"reflectance", 0.5}, {"local_axes", true}});
    EXPECT_EQ(editor.settings().part.solid.shape, Shape::block);
    EXPECT_TRUE(*with_values({}, values_of(editor.settings())) == editor.settings());
    for (const Properties& bad :
         std::vector<Properties>{{{"reflectance", 2.0}}, {{"turn_increment", -1.0}}, {{"local_axes", "yes"}}}) {
        EXPECT_FALSE(with_values({}, bad));
    }
}

TEST_F(Tools, ATurnedGhostStaysFlushAndKeepsItsWayOnItsLike) {
    editor.set_tool(Tool::build);
    set({{"size", Triple{4, 1, 2}}});
    point_at(0, 0);
    editor.turn(up);
    click_at(0, 0);
    EXPECT_EQ(saved(ObjectId{1}), block({0, 0.5, 0}, {4, 1, 2}, quarter));
    EXPECT_EQ(ghost().solid, block({0, 1.5, 0}, {4, 1, 2}, quarter));
    editor.turn({1, 0.1, 0});
    EXPECT_EQ(ghost().solid, block({0, 3, 0}, {4, 1, 2}, Rotation::about({1, 0, 0}, 90) * quarter));
}

TEST_F(Tools, ADragThatIsTurnedIsOneCommandAndOneUndo) {
    const ObjectId id = build(std::vector{block({0.5, 0.5, 0}, {3, 1, 2})})[0];
    set({{"drag_increment", 1.0}});
    press_at(0.5, 0);
    point_at(10.5, 0);
    editor.turn(up);
    editor.release();
    EXPECT_EQ(page.outbox.size(), 1U);
    EXPECT_EQ(saved(id).rotation, quarter);
    EXPECT_EQ(glm::fract(store.disk.bounds(id).low), Vec3(0));
    editor.submit(Undo());
    EXPECT_EQ(saved(id), block({0.5, 0.5, 0}, {3, 1, 2}));
}

TEST_F(Tools, FourTurnsOrTiltsInPlaceComeBack) {
    const Solid start = block({0.5, 0.5, 0}, {3, 1, 2});
    editor.select(build(std::vector{start}));
    set({{"drag_increment", 1.0}});
    for (const Vec3& axis : {up, Vec3{1, 0, 0}}) {
        for (int turn = 0; turn < 4; ++turn) {
            editor.turn(axis);
            EXPECT_EQ(bounds_of(saved(ObjectId{1})).low.y, 0);
        }
        EXPECT_EQ(saved(ObjectId{1}), start);
    }
}

TEST_F(Tools, ArrowsMoveInStepsOnEitherAxesAndCanStopAtContact) {
    const auto ids = build(std::vector{block({0, 1, 0}, Vec3{2}, quarter), block({10.3, 1, 0})});
    editor.select({ids[0]});
    editor.set_tool(Tool::translate);
    pull_handle(0, 1, {2.6, 7});
    EXPECT_EQ(saved(ids[0]).position, Vec3(2.5, 1, 0));
    set({{"stop_at_contact", true}});
    pull_handle(0, 1, {30, 0});
    EXPECT_EQ(saved(ids[0]).position, Vec3(8.3, 1, 0));
    set({{"local_axes", true}});
    pull_handle(0, 1, {0, -3});
    EXPECT_EQ(saved(ids[0]).position, Vec3(8.3, 1, -3));
    EXPECT_EQ(adjust(editor, 1, -1).value().reason, Reason::blocked);
}

TEST_F(Tools, WhatIsOverlappedAlreadyStopsNothing) {
    const auto ids = build(std::vector{block({0, 0.5, 0}), block({1, 1, 0}), block({9, 1, 0}, {0.05, 2, 2})});
    editor.select({ids[0]});
    set({{"stop_at_contact", true}});
    EXPECT_FALSE(adjust(editor, 0, 100));
    EXPECT_EQ(saved(ids[0]).position, Vec3(7.975, 0.5, 0));
}

TEST_F(Tools, EachRingTurnsTheWayThatItIsPulledFromAnySide) {
    const ObjectId id = build(std::vector{block(up)})[0];
    editor.select({id});
    editor.set_tool(Tool::turn);
    for (const Vec3& eye : {Vec3{9, 8, 12}, Vec3{-12, 2, 1}, Vec3{1, 14, -3}}) {
        look_from(eye);
        for (int axis = 0; axis < 3; ++axis) {
            // Its points are six degrees apart. This one is clear of the other rings.
            const std::vector<Pixel> ring = editor.handles().at(static_cast<std::size_t>(axis)).path;
            const std::size_t start = ring.size() / 2 - 5;
            pull(ring[start], ring[start + 5]);
            EXPECT_EQ(saved(id).rotation, Rotation::about(Mat3{1}[axis], 30)) << axis << ' ' << eye.x;
            editor.submit(Undo());
            settle({&page});
        }
    }
}

TEST_F(Tools, ATurnStopsAtContactAndDoesNotSwingThroughAPost) {
    const auto ids = build(std::vector{block({0, 1, 0}, {10, 2, 0.002}), block({3, 1, -3}, {0.5, 2, 0.5})});
    editor.select({ids[0]});
    editor.set_tool(Tool::turn);
    set({{"stop_at_contact", true}});
    EXPECT_FALSE(adjust(editor, 1, 90));
    EXPECT_NEAR(saved(ids[0]).rotation.angles().y, glm::degrees(std::atan2(2.75, 3.25)), 0.02);
}

TEST_F(Tools, KnobsResizeOneSideOrScaleAllAndNeverToNothing) {
    const auto ids = build(std::vector{block({0, 1, 0}), block({-7.2, 1, 0})});
    editor.select({ids[0]});
    editor.set_tool(Tool::resize);
    pull_handle(2, 1, {0, -9});
    EXPECT_EQ(saved(ids[0]), block({0, 1, -0.75}, {2, 2, 0.5}));
    set({{"stop_at_contact", true}});
    pull_handle(0, -1, {-20, 0});
    EXPECT_EQ(saved(ids[0]), block({-2.6, 1, -0.75}, {7.2, 2, 0.5}));
    editor.select(ids);
    EXPECT_FALSE(adjust(editor, 1, 2));
    EXPECT_EQ(saved(ids[1]), block({-10.8, 2, 0}, Vec3{4}));
    set({{"resize_together", false}});
    EXPECT_FALSE(adjust(editor, 1, 1));
    EXPECT_EQ(saved(ids[1]), block({-10.8, 2.5, 0}, {4, 5, 4}));
}

TEST_F(Tools, NudgesGoAsTheViewerSeesThemAndPiecesByCells) {
    const ObjectId id = build(std::vector{block(up)})[0];
    editor.select({id});
    look_from({20, 10, 3});
    nudge(editor, {1, 0, 0});
    nudge(editor, {0, 0, -1});
    nudge(editor, up);
    EXPECT_EQ(saved(id).position, Vec3(-0.5, 1.5, -0.5));
    editor.submit(piece("chest", {5, 0, 5}));
    select_all(editor);
    nudge(editor, {0, 0, 1});
    EXPECT_EQ(saved(id).position, Vec3(1.5, 1.5, -0.5));
    editor.select({id});
    editor.set_tool(Tool::turn);
    nudge(editor, {1, 0, 0});
    EXPECT_EQ(saved(id).rotation, Rotation::about(up, 15));
}

TEST_F(Tools, AGroupIsSelectedAndDraggedAsOneAndASecondClickGoesIntoIt) {
    const auto ids = build_row();
    editor.submit(Group{{ids[0], ids[1]}});
    press_at(0, 0);
    point_at(0, 8);
    editor.release();
    EXPECT_EQ(saved(ids[1]).position, Vec3(5, 1, 8));
    click_at(10, 0);
    click_at(5, 8, true);
    EXPECT_EQ(editor.selection().ids(), ids);
    click_at(0, 8);
    EXPECT_EQ(editor.selection().ids(), (std::vector{ids[0], ids[1]}));
    click_at(0, 8);
    EXPECT_EQ(editor.selection().ids(), std::vector{ids[0]});
    pull(EditingPage::pixel_of(3, 4), EditingPage::pixel_of(7, 12));
    EXPECT_EQ(editor.selection().ids(), (std::vector{ids[0], ids[1]}));
}

TEST_F(Tools, AStrokePaintsAllThatItCrossesInOneCommandAndThePipetteTakesALook) {
    const auto ids = build_row();
    editor.set_tool(Tool::paint);
    set({{"color", "#ff0000"}, {"material", "brick"}, {"paints_material", false}});
    pull(EditingPage::pixel_of(-3, 0), EditingPage::pixel_of(7, 0));
    EXPECT_EQ(page.outbox.size(), 1U);
    settle({&page});
    EXPECT_EQ(store.disk.part(ids[0]).value().color.rgb(), 0xFF0000U);
    EXPECT_EQ(store.disk.part(ids[1]).value().color.rgb(), 0xFF0000U);
    EXPECT_EQ(store.disk.part(ids[1]).value().material, Material::smooth_plastic);
    editor.set_tool(Tool::pipette);
    click_at(10, 0);
    EXPECT_EQ(editor.tool(), Tool::paint);
    EXPECT_TRUE(editor.settings().part == Part());
}

TEST_F(Tools, APasteRestsLikeADragIsRedWhereRefusedAndBecomesTheSelection) {
    const auto ids = build_row();
    editor.hold(*copy_of(editor.world(), {ids[0], ids[1]}));
    point_at(12.5, 0);
    EXPECT_EQ(editor.preview().ghost.value().offset, Vec3(10, 2, 0));
    room.submit(Actor::game(), SetArea{.area = strip(5, 9, Access::closed)}, {});
    settle({&page});
    EXPECT_EQ(editor.preview().refusal.value().reason, Reason::not_allowed);
    editor.turn(up);
    click_at(-20, 0);
    EXPECT_EQ(editor.tool(), Tool::select);
    settle({&page});
    ASSERT_EQ(editor.selection().ids().size(), 2U);
    EXPECT_EQ(saved(editor.selection().ids()[0]), block({-20, 1, 2.5}, Vec3{2}, quarter));
}

TEST_F(Tools, ALargePasteIsJudgedOnceThePointerRests) {
    editor.hold(Build(most_judged_while_dragged + 1));
    room.submit(Actor::game(), SetArea{.area = strip(-9, 9, Access::closed)}, {});
    settle({&page});
    point_at(0, 0);
    EXPECT_FALSE(editor.preview().is_judged);
    editor.judge_preview();
    EXPECT_EQ(editor.preview().refusal.value().reason, Reason::not_allowed);
}

TEST_F(Tools, ADuplicateGoesBesideOrElseInHandAndARepeatMakesARow) {
    editor.select(build(std::vector{block(up), block({4, 1, 0})}));
    editor.select({ObjectId{1}});
    duplicate(editor);
    EXPECT_EQ(saved(ObjectId{3}), block({2, 1, 0}));
    duplicate(editor);
    EXPECT_EQ(editor.tool(), Tool::paste);
    editor.back_out();
    EXPECT_FALSE(repeat(editor, {0, 0, -1}, 3, 0.5));
    EXPECT_EQ(saved(ObjectId{6}), block({2, 1, -7.5}));
    EXPECT_EQ(editor.selection().ids().size(), 4U);
}

TEST_F(Tools, ADuplicateStaysInPlaceUnderHandlesAndOneWithAPriceIsHeld) {
    editor.select(build(std::vector{block(up)}));
    editor.set_tool(Tool::translate);
    duplicate(editor);
    EXPECT_EQ(saved(ObjectId{2}), block(up));
    editor.submit(piece("chest", {5, 0, 5}));
    editor.select(page.replica.last_created().ids());
    duplicate(editor);
    EXPECT_EQ(editor.preview().ghost.value().price, (Price{{"timber", 1}}));
}

TEST_F(Tools, ASuggestionShowsWithItsPriceAndVerdictAndIsNeverSubmitted) {
    editor.submit(piece("bench", {0, 0, 0}));
    settle({&page});
    select_all(editor);
    suggest_repeat(editor, {0, 0, 1}, 20, 0);
    EXPECT_EQ(editor.preview().ghost.value().price, (Price{{"timber", 100}}));
    EXPECT_EQ(editor.preview().refusal.value().reason, Reason::no_resource);
    suggest_repeat(editor, {0, 0, 1}, 2, 0);
    click_at(30, 30);
    EXPECT_FALSE(editor.preview().ghost);
    EXPECT_TRUE(page.outbox.empty());
}

TEST_F(Tools, ASelectionIsCenteredAndScaledAsOneAndAnUndoSelectsWhatItBringsBack) {
    const auto ids = build_row();
    editor.select(ids);
    EXPECT_FALSE(center_on(editor, 0, 0));
    EXPECT_FALSE(scale_to(editor, 0, 24));
    EXPECT_EQ(saved(ids[0]), block({-10, 2, 0}, Vec3{4}));
    EXPECT_FALSE(cut(editor));
    editor.submit(Undo());
    settle({&page});
    EXPECT_EQ(editor.selection().ids(), ids);
    EXPECT_EQ(editor.clipboard().size(), 3U);
}

TEST_F(Tools, ACutLetsThePointerUnderTheRoof) {
    const auto ids = build(std::vector{block({0, 4.1, 0}, {20, 0.2, 20}), block({9, 2, 0}, {2, 4, 20})});
    point_at(0, 0);
    toggle_cut(editor);
    EXPECT_EQ(editor.sight().cut, 3.9);
    click_at(9, 0);
    EXPECT_EQ(editor.selection().ids(), std::vector{ids[1]});
    select_all(editor);
    EXPECT_EQ(editor.selection().ids(), std::vector{ids[1]});
    editor.set_tool(Tool::build);
    point_at(0, 0);
    EXPECT_EQ(ghost().solid.position, up);
    look_from({0, 0.5, 3});
    editor.move_pointer(pixel_of({0, 4, -8}));
    EXPECT_FALSE(editor.preview().ghost);
    toggle_cut(editor);
    EXPECT_EQ(ghost().solid.position.y, 3);
}

}  // namespace trowel::test
