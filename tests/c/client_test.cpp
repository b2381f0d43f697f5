#include "playing.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playing {
namespace {

constexpr const char* huts_for_wood = "[start]\nwood = 5\n[lines]\nno-resource = 'Chop more'\n"
                                      "[pieces.hut]\ncost = { wood = 3 }\nswings = true\nlight = {}\n";

trowel_solid solid_in(const trowel_room* room, trowel_id id) {
    trowel_object object{};
    EXPECT_OK(trowel_world_object(trowel_room_world(room), id, &object));
    return object.part.solid;
}

TEST(ClientFromC, AGhostIsPricedDrawnPlacedAndThenRefused) {
    const RoomHandle room = room_of(huts_for_wood);
    const Builder ann(room.get(), "ann");
    EXPECT_OK(trowel_client_take_change(ann.client, TROWEL_TOPIC_GAME));
    EXPECT_EQ(trowel_client_take_change(ann.client, TROWEL_TOPIC_GAME), TROWEL_NOTHING);
    EXPECT_OK(trowel_client_hold_new(ann.client, "hut", nullptr));
    ann.point_at(5, 7);
    const trowel_ghost* ghost = ann.state().ghost;
    ASSERT_NE(ghost, nullptr);
    EXPECT_EQ(std::tuple(ghost->status, ghost->bounds.low.x, ghost->bounds.low.z), std::tuple(TROWEL_OK, 4, 6));
    EXPECT_EQ(std::tuple(ghost->price_count, std::string(ghost->price->trait), ghost->price->value),
              std::tuple(1U, "wood", 3));
    std::int32_t color = 0;
    const trowel_draw_batch* drawing = nullptr;
    EXPECT_OK(trowel_client_take_ghost(ann.client, &drawing, nullptr, &color));
    EXPECT_EQ(trowel_client_take_ghost(ann.client, &drawing, nullptr, &color), TROWEL_NOTHING);
    EXPECT_EQ(std::tuple(color, drawing->instance_count, drawing->instances->transform[0]),
              std::tuple(0xFFFFFF, 1U, 2));

    EXPECT_OK(ann.click_at(5, 7));
    const auto batches = list_from<trowel_draw_batch>(trowel_client_take_batches, ann.client, nullptr);
    ASSERT_EQ(std::ranges::count(batches, 1U, &trowel_draw_batch::instance_count), 1);
    const trowel_draw_batch& batch = *std::ranges::find(batches, 1U, &trowel_draw_batch::instance_count);
    EXPECT_EQ(batch.origin.z + batch.instances->transform[14], 7);
    const trowel_lights_and_signs* lit = nullptr;
    EXPECT_OK(trowel_client_take_lights_and_signs(ann.client, {}, &lit));
    EXPECT_EQ(std::tuple(lit->light_count, lit->lights->position.x), std::tuple(1U, 5));
    const trowel_inventory* inventory = nullptr;
    EXPECT_OK(trowel_client_inventory(ann.client, &inventory));
    EXPECT_EQ(inventory->balances->value, 2);

    EXPECT_EQ(ann.click_at(-5, 7), TROWEL_NO_RESOURCE);
    ghost = ann.state().ghost;
    const trowel_explanation* told = nullptr;
    EXPECT_OK(trowel_world_explain(ann.world, ghost->status, "", &told));
    EXPECT_STREQ(told->title, "Chop more");

    EXPECT_OK(trowel_client_set_tool(ann.client, TROWEL_TOOL_SELECT));
    EXPECT_OK(trowel_replica_appear(ann.replica, nullptr));
    ann.point_at(5, 7);
    const trowel_prompt* prompt = nullptr;
    EXPECT_OK(trowel_client_perform(ann.client, TROWEL_DO_REMOVE_AIMED));
    EXPECT_EQ(trowel_client_prompt(ann.client, &prompt), TROWEL_NOTHING);
    EXPECT_OK(trowel_client_inventory(ann.client, &inventory));
    ASSERT_EQ(inventory->stored_count, 1U);
    EXPECT_OK(trowel_client_hold_stored(ann.client, *inventory->stored->ids));
    EXPECT_EQ(ann.state().held, 1U);
    EXPECT_OK(ann.click_at(-5, 7));
}

TEST(ClientFromC, APartIsBuiltDraggedPulledByAHandleAndUndone) {
    const RoomHandle room = room_of(nullptr);
    const Builder ann(room.get(), "ann");
    const Builder bob(room.get(), "bob");
    const std::array size{4.0, std::nan(""), 6.0};
    const trowel_property setting{"size", TROWEL_FIELD_NUMBERS, 0, nullptr, size.data(), 3};
    EXPECT_OK(trowel_client_change_settings(ann.client, &setting, 1));
    EXPECT_OK(trowel_client_work(ann.client, "build_parts"));
    EXPECT_OK(ann.click_at(0, 0));
    EXPECT_EQ(std::tuple(solid_in(room.get(), 1).size.y, solid_in(room.get(), 1).size.z), std::tuple(2, 6));

    EXPECT_OK(trowel_client_perform(ann.client, TROWEL_DO_BACK_OUT));
    ann.point_at(0, 0);
    EXPECT_OK(trowel_client_press(ann.client, "MouseLeft", 0));
    ann.point_at(10, 0);
    ASSERT_NE(ann.state().motion, nullptr);
    EXPECT_EQ(ann.state().motion->offset.x, 10);
    ann.play(0.5);
    bob.play(0.5);
    const auto builders = list_from<trowel_builder>(trowel_client_take_builders, bob.client);
    ASSERT_EQ(builders.size(), 1U);
    EXPECT_EQ(std::tuple(builders[0].player, builders[0].motion.offset.x), std::tuple(ann.player, 10));
    EXPECT_EQ(list_from<trowel_draw_batch>(trowel_client_draw_carried, bob.client, builders[0].connection).size(), 1U);
    EXPECT_OK(trowel_client_release(ann.client, "MouseLeft"));
    EXPECT_EQ(solid_in(room.get(), 1).position.x, 10);

    EXPECT_OK(trowel_client_set_tool(ann.client, TROWEL_TOOL_TRANSLATE));
    const trowel_client_state& state = ann.state();
    const std::span handles(state.handles, state.handle_count);
    const auto arrow =
        std::ranges::find_if(handles, [](const auto& each) { return each.axis == TROWEL_AXIS_Z && each.sign == 1; });
    ASSERT_NE(arrow, handles.end());
    const trowel_pixel tip = arrow->path[arrow->path_count - 1];
    EXPECT_OK(trowel_client_move_pointer(ann.client, tip, 0));
    EXPECT_OK(trowel_client_press(ann.client, "MouseLeft", 0));
    EXPECT_OK(trowel_client_move_pointer(ann.client, {tip.x, tip.y + 30}, 0));
    EXPECT_OK(trowel_client_release(ann.client, "MouseLeft"));
    EXPECT_EQ(solid_in(room.get(), 1).position.z, 3);
    EXPECT_OK(trowel_client_perform(ann.client, TROWEL_DO_UNDO));
    EXPECT_EQ(solid_in(room.get(), 1).position.z, 0);
}

TEST(ClientFromC, TheSelectionIsRepeatedGroupedListedAndKeptAsABlueprint) {
    const RoomHandle room = room_of(nullptr);
    const Builder ann(room.get(), "ann");
    const trowel_part part = box({0, 1, 0});
    trowel_id id = 0;
    EXPECT_OK(trowel_place_parts(trowel_as_replica(ann.replica), &part, 1, &id));
    EXPECT_OK(trowel_client_select(ann.client, &id, 1));
    EXPECT_OK(trowel_client_repeat(ann.client, {1, 0, 0}, 4, 1, 1));
    EXPECT_EQ(ann.state().ghost->objects, 4U);
    EXPECT_OK(trowel_client_repeat(ann.client, {1, 0, 0}, 4, 1, 0));
    EXPECT_OK(trowel_client_perform(ann.client, TROWEL_DO_SELECT_ALL));
    EXPECT_OK(trowel_client_group(ann.client, "Wäll", 0));
    const trowel_property red{"color", TROWEL_FIELD_TEXT, 0, "#ff0000", nullptr, 0};
    EXPECT_OK(trowel_client_set_properties(ann.client, &red, 1, 0));
    EXPECT_OK(trowel_client_center_on(ann.client, TROWEL_AXIS_Z, 20));
    const trowel_selection* selection = nullptr;
    EXPECT_OK(trowel_client_selection(ann.client, &selection));
    EXPECT_EQ(std::tuple(selection->parts, selection->bounds->high.x, selection->bounds->low.z),
              std::tuple(5U, 13, 19));
    EXPECT_STREQ(selection->group_name, "Wäll");
    const std::span properties(selection->properties, selection->property_count);
    EXPECT_STREQ(std::ranges::find(properties, std::string_view("color"), &trowel_property::name)->text, "#ff0000");

    const trowel_row* rows = nullptr;
    std::size_t total = 0;
    EXPECT_OK(trowel_explorer_mark(ann.client, {0, selection->group}, TROWEL_MARK_OPEN, 1));
    EXPECT_OK(trowel_explorer_rename(ann.client, {id, 0}, "First"));
    EXPECT_OK(trowel_explorer_rows(ann.client, 1, SIZE_MAX, &rows, nullptr, &total));
    EXPECT_EQ(std::tuple(total, std::string(rows->label), rows->depth), std::tuple(6U, "First", 1U));

    EXPECT_OK(trowel_client_save_blueprint(ann.client, "wall"));
    const auto blueprints = list_from<trowel_blueprint>(trowel_client_blueprints, ann.client);
    ASSERT_EQ(blueprints.size(), 1U);
    EXPECT_OK(trowel_client_hold_blueprint(ann.client, blueprints[0].name));
    EXPECT_OK(ann.click_at(0, -20));
    EXPECT_OK(trowel_world_ids(trowel_room_world(room.get()), nullptr, nullptr, 0, &total));
    EXPECT_EQ(total, 10U);
}

TEST(ClientFromC, ACharacterWalksUpToAWallAndTheRoomAgrees) {
    const RoomHandle room = room_of(nullptr, TROWEL_WALKS_CHARACTERS);
    put(room.get(), box({5, 2, 0}, {2, 4, 20}));
    const Builder ann(room.get(), "ann");
    trowel_vec3 feet{};
    EXPECT_EQ(trowel_replica_feet(ann.replica, &feet), TROWEL_NOTHING);
    EXPECT_OK(trowel_replica_respawn(ann.replica));
    ann.play(2, {1, 0, 0});
    ann.play(0.5);
    EXPECT_OK(trowel_replica_feet(ann.replica, &feet));
    EXPECT_NEAR(feet.x, 3.7, 0.01);
    EXPECT_EQ(list_from<trowel_player_info>(trowel_world_players, trowel_room_world(room.get()))[0].feet->x, feet.x);
    EXPECT_EQ(list_from<trowel_figure>(trowel_client_figures, ann.client)[0].player, ann.player);
    double distance = 0;
    EXPECT_OK(trowel_camera_distance(ann.world, {{0, 1, 0}, {3, 0, 0}}, 10, 0.5, &distance));
    EXPECT_NEAR(distance, 3.5, 0.01);
}

TEST(ClientFromC, BadInputIsNamedAndChangesNothing) {
    const RoomHandle room = room_of(huts_for_wood);
    const Builder ann(room.get(), "ann");
    const auto detail_of = [](trowel_status status) {
        return status == TROWEL_INVALID ? std::string(trowel_last_detail()) : "";
    };
    const std::array<double, 16> zeros{};
    const char* const taken = "KeyB";
    const trowel_binding clash{"rotate", &taken, 1};
    EXPECT_EQ(detail_of(trowel_client_hold_new(ann.client, "hat", nullptr)), "No such piece: hat");
    EXPECT_EQ(detail_of(trowel_client_work(ann.client, "dance")), "No such control: dance");
    EXPECT_EQ(detail_of(trowel_client_set_tool(ann.client, 16)), "No such tool: 16");
    EXPECT_EQ(detail_of(trowel_client_perform(ann.client, -1)), "No such action: -1");
    EXPECT_EQ(detail_of(trowel_client_move_pointer(ann.client, {std::nan(""), 0}, 0)), "A pixel must be finite");
    EXPECT_EQ(detail_of(trowel_client_get_state(nullptr, nullptr)), "The client is NULL");
    EXPECT_NE(detail_of(trowel_client_set_view(ann.client, zeros.data(), 1, 1)), "");
    EXPECT_NE(detail_of(trowel_replica_advance(ann.replica, -1, {}, 0, nullptr)), "");
    EXPECT_NE(detail_of(trowel_client_bind(ann.client, &clash, 1)), "");
    EXPECT_STREQ(*list_from<trowel_binding>(trowel_client_bindings, ann.client)[0].keys, "KeyR");
    trowel_replica_destroy(ann.replica);
    EXPECT_EQ(ann.state().tool, TROWEL_TOOL_SELECT);
}

TEST(ClientFromC, APasteFollowsNoCameraThatIsAbsurdlyFarAway) {
    const RoomHandle room = room_of(nullptr);
    const trowel_id id = put(room.get(), box({0, 1, 0}));
    const Builder ann(room.get(), "ann");
    EXPECT_OK(trowel_client_select(ann.client, &id, 1));
    EXPECT_OK(trowel_client_perform(ann.client, TROWEL_DO_COPY));
    EXPECT_OK(trowel_client_perform(ann.client, TROWEL_DO_PASTE));
    for (std::size_t entry = 0; entry < 16; ++entry) {
        for (const double extreme : {-4e18, 4e18, 1e12, -1e100, 1e-18}) {
            std::array<double, 16> view{1, 0,      0,      0,      0, 0.707, -0.708, -0.707,
                                        0, -0.707, -0.708, -0.707, 0, 0,     49.9,   50};
            view.at(entry) = extreme;
            EXPECT_NE(trowel_client_set_view(ann.client, view.data(), 1000, 1000), TROWEL_FAILED);
            ann.point_at(0, -5);
        }
    }
    EXPECT_EQ(ann.state().tool, TROWEL_TOOL_PASTE);
}

TEST(ClientFromC, EachShapesModelFacesOutwardAndHasItsVolume) {
    using std::numbers::pi;
    const std::array volumes{1.0, pi / 6, pi / 4, 1 / 2.0, 1 / 3.0, 0.17};
    for (std::int32_t shape = 0; shape <= TROWEL_TRUSS; ++shape) {
        const auto vertices = list_from<trowel_vertex>(trowel_shape_model, shape);
        double volume = 0;
        for (std::size_t first = 0; first < vertices.size(); first += 3) {
            const auto corner = [&](std::size_t index) { return glm::make_vec3(vertices[first + index].position); };
            const glm::vec3 outward = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            ASSERT_GT(glm::dot(glm::normalize(outward), glm::make_vec3(vertices[first].normal)), 0.9) << shape;
            volume += glm::dot(corner(0), outward) / 6;
        }
        EXPECT_NEAR(volume, volumes.at(static_cast<std::size_t>(shape)), 0.015) << shape;
    }
}

}  // namespace
}  // namespace playing
