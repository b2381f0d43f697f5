#include "editing_page.hpp"

namespace trowel::test {

TEST_F(Editing, AClickPlacesTheGhostAndTheNextGhostRestsOnIt) {
    editor.set_tool(Tool::build);
    editor.set_settings({.part = {.solid = {Shape::truss}}, .build_increment = 2, .drag_increment = 0});
    click_at(3.4, 0.7);
    EXPECT_EQ(std::get<Part>(editor.preview().ghost.value().build->front()).solid.position, Vec3(3, 3, 1));
    settle({&page});
    EXPECT_EQ(store.disk.solid(ObjectId{1}), (Solid{Shape::truss, {3, 1, 1}}));
    editor.lose_pointer();
    EXPECT_FALSE(editor.preview().ghost);
}

TEST_F(Editing, TheGhostCarriesItsRefusal) {
    editor.set_tool(Tool::build);
    press_at(0, 0);
    join("ann", Role::visitor);
    settle({&page});
    EXPECT_EQ(editor.preview().refusal.value().reason, Reason::not_allowed);
    EXPECT_EQ(editor.release().value().reason, Reason::not_allowed);
    EXPECT_TRUE(page.outbox.empty());
}

TEST_F(Editing, ClicksSelectAndShiftClicksToggle) {
    const auto ids = build_row();
    click_at(0, 0);
    click_at(5, 0, true);
    click_at(20, 20, true);
    EXPECT_EQ(editor.selection().ids(), (std::vector{ids[0], ids[1]}));
    click_at(0, 0, true);
    EXPECT_EQ(editor.selection().ids(), std::vector{ids[1]});
    click_at(10, 0);
    EXPECT_EQ(editor.selection().ids(), std::vector{ids[2]});
    EXPECT_EQ(editor.hovered(), ids[2]);
    click_at(20, 20);
    EXPECT_TRUE(editor.selection().ids().empty());
}

TEST_F(Editing, ARectangleSelectsWhatIsCenteredInIt) {
    const auto ids = build_row();
    press_at(9.5, 4);
    point_at(-3, -4);
    EXPECT_EQ(editor.rectangle().value().low, Pixel(470, 460));
    editor.release();
    EXPECT_EQ(editor.selection().ids(), (std::vector{ids[0], ids[1]}));
    press_at(9.5, 0.5, true);
    point_at(12, -4);
    editor.release();
    EXPECT_EQ(editor.selection().ids(), ids);
    EXPECT_FALSE(editor.submit(Demolish{ids}));
    EXPECT_TRUE(editor.selection().ids().empty());
    settle({&page});
    EXPECT_EQ(store.disk.part_count(), 0U);
}

TEST_F(Editing, ALargeDragWritesNothingUntilReleaseAndIsThenOneCommand) {
    build(scenes::town(20'000 - 1024));
    std::vector<Solid> bricks = scenes::castle(16);
    bricks.front() = block({0, 30, 0});
    const auto castle = build(bricks);
    editor.select(castle);
    page.writes_seen = 0;
    press_at(0, 0);
    for (int frame = 1; frame <= 200; ++frame) {
        point_at(frame * 0.2, frame * 0.1);
    }
    const Vec3 offset = editor.preview().motion.value().offset;
    EXPECT_EQ(page.writes_seen + page.outbox.size(), 0U);
    EXPECT_FALSE(editor.release());
    EXPECT_EQ(page.outbox.size(), 1U);
    settle({&page});
    EXPECT_EQ(page.writes_seen, 1024U);
    EXPECT_TRUE(is_near(store.disk.solid(castle[0]).value().position, {40, 30 + offset.y, 20}));
}

TEST_F(Editing, BackingOutUndoesOneThingAtATime) {
    build_row();
    press_at(0, 0);
    point_at(20, 20);
    editor.back_out();
    EXPECT_FALSE(editor.preview().motion);
    editor.release();
    EXPECT_TRUE(page.outbox.empty());
    editor.set_tool(Tool::build);
    editor.back_out();
    EXPECT_EQ(editor.tool(), Tool::select);
    EXPECT_EQ(editor.selection().ids().size(), 1U);
    editor.back_out();
    EXPECT_TRUE(editor.selection().ids().empty());
}

TEST_F(Editing, ADragSeesWhatOthersDoMeanwhile) {
    const auto ids = build_row();
    editor.select(ids);
    press_at(0, 0);
    point_at(0, 20);
    build(std::vector{block({10, 1, 20})});
    EXPECT_EQ(editor.preview().motion.value().offset, Vec3(0, 2, 20));
    room.submit(Actor::game(), Demolish{{ids[2]}}, {});
    settle({&page});
    EXPECT_EQ(editor.preview().motion.value().offset, Vec3(0, 0, 20));
    room.submit(Actor::game(), Demolish{{ids[0], ids[1]}}, {});
    settle({&page});
    EXPECT_FALSE(editor.preview().motion);
}

TEST_F(Editing, APartThatAnotherMovesMeanwhileStaysUnderThePointer) {
    const auto ids = build_row();
    press_at(0, 0);
    point_at(0, 20);
    room.submit(Actor::game(), Translate{{ids[0]}, {-30, 0, 0}}, {});
    settle({&page});
    EXPECT_FALSE(editor.release());
    settle({&page});
    EXPECT_EQ(store.disk.solid(ids[0]), block({0, 1, 20}));
}

TEST_F(Editing, ADragGoesOnWhileTheRoomNamesItsPart) {
    editor.set_tool(Tool::build);
    click_at(0, 0);
    editor.set_tool(Tool::select);
    press_at(0, 0);
    point_at(8, 0);
    settle({&page});
    EXPECT_FALSE(editor.release());
    settle({&page});
    EXPECT_EQ(store.disk.solid(ObjectId{1}), block({8, 1, 0}));
}

TEST_F(Editing, ADragThatLosesItsConnectionMovesNothing) {
    const auto ids = build_row();
    press_at(0, 0);
    point_at(0, 20);
    page.cut_off();
    EXPECT_EQ(editor.release().value().reason, Reason::not_saved);
    EXPECT_EQ(page.replica.world().solid(ids[0]), block({0, 1, 0}));
}

}  // namespace trowel::test
