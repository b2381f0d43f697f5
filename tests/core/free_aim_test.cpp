#include "cottage.hpp"
#include "editing_page.hpp"

#include <trowel/tools/controls.hpp>
#include <trowel/tools/drawing.hpp>

namespace trowel::test {
namespace {

using FreeAiming = Cottage;

TEST_F(FreeAiming, StepsAlongAFloorAndTurnsByItsStep) {
    make(piece("floor", {0, 0, 0}, 1));
    EXPECT_TRUE(aim("desk", down_onto(1.1, 0.9)) == (Spot{{1, 0.2, 1}}));
    EXPECT_TRUE(aim("desk", down_onto(1.1, 0.9), {2}) == (Spot{{1, 0.2, 1}, Rotation::about(up, 30)}));
    EXPECT_TRUE(is_near(aim("desk", down_onto(1.1, 0.9), {.snaps = false}).position, {1.1, 0.2, 0.9}));
}

TEST_F(FreeAiming, IsSquareToATurnedBase) {
    const ObjectId square = make(free_piece("square", {0, 0, 0}, 120));
    const ObjectId desk = make_aimed("desk", down_onto(0.1, 0));
    EXPECT_NEAR(spot_of(desk).rotation.angles().y, 30, 1e-6);
    EXPECT_EQ(resting_on(world, desk), square);
}

TEST_F(FreeAiming, HangsOnAnyUprightFaceAndUnderARoof) {
    const ObjectId slab = make(PlaceParts{{{.solid = block({0, 2, 0}, Vec3{4}, Rotation::about(up, 37))}}});
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const Vec3 from = Rotation::about(up, degrees).matrix()[0] * 9.0 + up * 2.0;
        const ObjectId torch = make_aimed("torch", ray_toward(from, up * 2.0), {degrees});
        EXPECT_EQ(resting_on(world, torch), slab);
        make(Demolish{{torch}});
    }
    EXPECT_EQ(aim("torch", ray_toward({9, 0.1, 0}, up * 0.1)).position.y, 0);
    make(piece("roof", {9, 1, 9}));
    EXPECT_TRUE(is_near(spot_of(make_aimed("lamp", {{19, 1, 19}, up})).position, {19, 1.6, 19}));
}

TEST_F(FreeAiming, StandsOnTopOfLowReliefAndOnSlopes) {
    make(PlaceParts{
        {{.solid = block({0.5, 0.025, 0}, {0.1, 0.05, 0.1})}, {.solid = {Shape::wedge, {10, 1, 0}, {4, 2, 6}}}}});
    EXPECT_NEAR(spot_of(make_aimed("desk", down_onto(0, 0))).position.y, 0.05, 1e-9);
    EXPECT_NEAR(spot_of(make_aimed("crate", down_onto(10, 0))).position.y, 1 + 0.25 / 3, 1e-6);
}

TEST_F(FreeAiming, ALineOfAHundredSquaresEndsWhereItShould) {
    const Rotation turn = Rotation::about(up, 30);
    const Vec3 along = turn.matrix()[0];
    Spot last = spot_of(make(free_piece("square", {0, 0, 0}, 30)));
    for (int count = 1; count < 100; ++count) {
        const Vec3 point = last.position + along * 1.3;
        last = spot_of(make_aimed("square", down_onto(point.x, point.z), {count}));
    }
    EXPECT_TRUE(is_near(last.position, along * 297.0, 1e-5));
}

TEST_F(FreeAiming, SixTrianglesCloseARing) {
    const Vec3 center = Rotation::about(up, 17).matrix() * Vec3{0, 0, -std::numbers::sqrt3};
    make(free_piece("triangle", {0, 0, 0}, 17));
    for (int count = 1; count < 6; ++count) {
        const Vec3 edge = center - Rotation::about(up, 60 * count - 30).matrix() * center * 0.85;
        const Spot spot = spot_of(make_aimed("triangle", down_onto(edge.x, edge.z), {count}));
        EXPECT_TRUE(is_near(spot.position, center - Rotation::about(up, 60 * count).matrix() * center, 1e-6));
    }
}

TEST_F(FreeAiming, TakesTheNearestSocketThatIsFreeAndNearEnough) {
    make(free_piece("square", {0, 0, 0}));
    make(free_piece("square", {3, 0, 0}));
    EXPECT_TRUE(aim("square", down_onto(1.2, 0.3)) == (Spot{{0, 0, 3}}));
    EXPECT_TRUE(aim("square", down_onto(1.2, 0.3), {1}) == (Spot{{0, 0, 3}, Rotation::about(up, -90)}));
    EXPECT_TRUE(is_near(aim("square", down_onto(0, 3.4)).position, {0, 0, 3.4}));
    EXPECT_TRUE(is_near(aim("square", down_onto(0, 3.1), {.snaps = false}).position, {0, 0, 3.1}));
}

TEST_F(FreeAiming, JoinsWhatASocketAcceptsAndGridPiecesToo) {
    kind("wall").sockets = {{"hook", {0, 2, 0}, up}};
    kind("crate").sockets = {{"ring", {0, 0, 0}, -up, {"hook"}}, {"ring", {0, 0.5, 0}, up, {"hook"}}};
    kind("crate").rests_on.clear();
    set_up();
    make(piece("wall", {0, 0, 0}));
    const ObjectId crate = make_aimed("crate", down_onto(0, 0.5), {2});
    EXPECT_TRUE(spot_of(crate) == (Spot{{0, 2, 1}, Rotation::about(up, 30)}));
    EXPECT_EQ(run(free_piece("crate", {0, 2.5, 1})), "unsupported");
    EXPECT_EQ(detail, "That must join another piece");
}

TEST_F(FreeAiming, ABaseTurnsWithItsFurniture) {
    const std::vector base{make(free_piece("square", {0, 0, 0})), make_aimed("triangle", down_onto(1.4, 0))};
    const ObjectId desk = make(free_piece("desk", {0, 1, 0.5}));
    make(Turn{base, up, 30, Vec3{0}});
    EXPECT_TRUE(is_near(spot_of(desk).position, {0.25, 1, std::numbers::sqrt3 / 4}));
    EXPECT_EQ(run(Turn{base, east, 30, Vec3{0}}), "invalid");
}

TEST_F(FreeAiming, OnlyAModelsSwingingNodeIsDrawnOpen) {
    kind("door").model = Model{.path = "door.glb", .swinging_node = "leaf"};
    set_up();
    const ObjectId door = make(piece("door", {0, 0, 0}));
    const auto drawn = [&](bool is_swinging_node) {
        Drawing drawing;
        drawing.add(world.object(door).value(), world.grid());
        return drawing.instances.at({.model = "door", .is_swinging_node = is_swinging_node}).at(0).transform;
    };
    const auto shut = drawn(false);
    make(Use{door});
    EXPECT_EQ(drawn(false), shut);
    EXPECT_NE(drawn(true), shut);
}

class FreeTool : public Editing {
protected:
    FreeTool() : Editing(cottage()) {}

    ObjectId place(const std::string& name, double x, double z) {
        const ObjectId id = room.world().next_id();
        editor.set_tool(Tool::place);
        editor.pieces().hold_new(name);
        click_at(x, z);
        settle({&page});
        return id;
    }

    [[nodiscard]] Spot spot_of(ObjectId id) const { return room.world().piece(id).value().placement.spot.value(); }

    Controls controls{editor};
    const PieceToolState& state = editor.pieces().state();
};

TEST_F(FreeTool, RotatesPastAFullTurnAndTogglesSnapping) {
    place("desk", 9, 9);
    point_at(0.1, 0.1);
    for (int press = 0; press < 26; ++press) {
        controls.work(Control::rotate);
    }
    EXPECT_NEAR(editor.last_turn().degrees, 15, 1e-5);
    EXPECT_TRUE(state.aimed.value().spot == (Spot{{0, 0, 0}, Rotation::about(up, 30)}));
    controls.press("Backslash");
    EXPECT_TRUE(is_near(state.aimed.value().spot.value().position, {0.1, 0, 0.1}));
    editor.pieces().hold_new("chest");
    EXPECT_EQ(state.turns, 0);
}

TEST_F(FreeTool, CarriesADeskWithItsCandleBeforeTheRoomAnswers) {
    const ObjectId desk = place("desk", 0, 0);
    const ObjectId candle = place("candle", 0.5, 0);
    editor.set_tool(Tool::move);
    click_at(-0.5, 0);
    EXPECT_TRUE(state.aimed.value().spot == spot_of(desk));
    // The aim goes through the candle that is being carried.
    click_at(0.5, 0);
    EXPECT_TRUE(is_near(editor.world().bounds(candle).center(), {1, 1.15, 0}));
    settle({&page});
    EXPECT_TRUE(is_near(spot_of(candle).position, {1, 1, 0}));
}

TEST_F(FreeTool, DragsADeskOntoAFloorWithItsCandle) {
    const ObjectId floor = place("floor", 11, 1);
    const ObjectId desk = place("desk", 0, 0);
    const ObjectId candle = place("candle", 0.5, 0);
    editor.set_tool(Tool::select);
    press_at(0, 0);
    point_at(11, 1);
    EXPECT_EQ(editor.selection().ids(), (std::vector{desk, candle}));
    EXPECT_FALSE(editor.release());
    settle({&page});
    EXPECT_EQ(resting_on(room.world(), desk), floor);
    EXPECT_TRUE(is_near(spot_of(candle).position, {11.5, 1.2, 1}));
}

TEST(Keys, OfLaterControlsGiveWayToABindingThatWantsThem) {
    KeyTable keys;
    const std::vector<KeyTable::Binding> bindings{{Control::rotate, {"Backquote"}}};
    EXPECT_FALSE(keys.bind(bindings));
    EXPECT_TRUE(keys.keys_of(Control::show_colliders).empty());
}

}  // namespace
}  // namespace trowel::test
