#include "playing.hpp"

#include <cmath>
#include <fstream>
#include <thread>

namespace playing {
namespace {

RoomHandle room_of_every_key() {
    std::ifstream file(TROWEL_EVERY_KEY);
    return room_of(std::string(std::istreambuf_iterator<char>(file), {}).c_str());
}

const trowel_piece_kind& kind_at(const RoomHandle& room, std::size_t index) {
    const trowel_piece_kind* kind = nullptr;
    EXPECT_OK(trowel_world_piece_kind(trowel_room_world(room.get()), index, &kind));
    return *kind;
}

TEST(GameFromC, ThePaletteHasAllThatTheFileSays) {
    using std::string;
    using std::tuple;
    const RoomHandle room = room_of_every_key();
    const trowel_piece_kind& tower = kind_at(room, 0);
    EXPECT_EQ(tuple(string(tower.label), tower.footprint.y, tower.price->value, tower.claim_radius),
              tuple("Watchtower", 4, 7, 6));
    EXPECT_EQ(tuple(tower.variant_count, tower.traits->number, tower.collider->shape), tuple(2U, 30, TROWEL_CYLINDER));
    EXPECT_EQ(tuple(tower.part_count, tower.parts[1].is_fixed, tower.is_grounded, tower.model),
              tuple(2U, 1, 1, nullptr));
    const trowel_piece_kind& lamp = kind_at(room, 1);
    EXPECT_EQ(tuple(lamp.slot, lamp.rests_on_floors, lamp.rests_on_walls, lamp.turn_step),
              tuple(TROWEL_FREE, 0, 1, 45));
    EXPECT_EQ(tuple(string(*lamp.sockets->accepts), string(*lamp.tags), string(*lamp.needs)),
              tuple("chain", "light", "stone"));
    const trowel_piece_kind& wicket = kind_at(room, 2);
    EXPECT_EQ(tuple(string(*wicket.upgrades_to), wicket.light->color, wicket.light->direction.y),
              tuple("iron_gate", 0xFF8000U, 1));
    EXPECT_EQ(tuple(string(wicket.sign->text), wicket.sign->center.x, wicket.collider_count), tuple("Shop", -0.5, 1U));
    const trowel_piece_kind& gate = kind_at(room, 3);
    EXPECT_EQ(tuple(string(gate.model->path), string(gate.model->swinging_node), gate.model->scale.x),
              tuple("models/gate.glb", "Leaf", 2));
    EXPECT_EQ(tuple(gate.hinge->point.z, gate.support->loss_up, gate.max_health, gate.is_for_sale),
              tuple(1, 3, 250, 0));

    const trowel_game* game = nullptr;
    EXPECT_OK(trowel_world_game(trowel_room_world(room.get()), &game));
    EXPECT_EQ(tuple(game->palette_size, game->level_height, *game->sea_level, game->reach), tuple(4U, 2.5, -1, 9));
    EXPECT_TRUE(game->heights->columns == 3 && std::isnan(game->heights->values[4]));
    EXPECT_EQ(tuple(string(game->verbs->label), game->teams->color, game->scenery_count),
              tuple("Knock twice", 0xFF0000U, 1U));
    // Neither another function nor another index has ended this loan.
    EXPECT_STREQ(tower.label, "Watchtower");
    EXPECT_EQ(trowel_world_piece_kind(trowel_room_world(room.get()), 4, nullptr), TROWEL_NOTHING);
}

TEST(GameFromC, LongTraitsAndTeamsAreWrittenAndListed) {
    const RoomHandle room = room_of_every_key();
    const trowel_world* world = trowel_room_world(room.get());
    const std::string saga(4096, 's');
    const trowel_named_trait trait{"saga", 0, saga.c_str()};
    trowel_player ann = 0;
    EXPECT_OK(trowel_room_join(room.get(), "ann", TROWEL_MEMBER, &ann));
    EXPECT_OK(trowel_set_team(trowel_as_game(room.get()), ann, "red"));
    EXPECT_STREQ(list_from<trowel_player_info>(trowel_world_players, world)[0].team, "red");
    EXPECT_OK(trowel_set_named_trait(trowel_as_game(room.get()), {}, "red", &trait));
    EXPECT_EQ(trowel_set_named_trait(trowel_as_game(room.get()), {}, "blue", &trait), TROWEL_INVALID);
    EXPECT_EQ(trowel_set_named_trait(trowel_as_player(room.get(), ann), {}, "red", &trait), TROWEL_NOT_ALLOWED);
    EXPECT_EQ(list_from<trowel_named_trait>(trowel_world_traits, world, trowel_holder{}, "red").back().text, saga);
    const auto own = list_from<trowel_named_trait>(trowel_world_traits, world, trowel_holder{}, nullptr);
    ASSERT_EQ(own.size(), 2U);
    EXPECT_EQ(std::tuple(own[0].number, own[0].text, std::string(own[1].text)), std::tuple(12, nullptr, "Upward"));
}

TEST(GameFromC, ARoomTellsOfEventsAndWarningsAndTakesAChangedGame) {
    const RoomHandle room = room_of("[pieces.hut]", TROWEL_KEEPS_HISTORY);
    const trowel_piece hut{"hut", "", {}, 0, {}, 0, 0, 0};
    std::string heard;
    trowel_room_listener listener{&heard, nullptr, nullptr, nullptr};
    listener.event = [](void* user, const trowel_event* event) {
        *static_cast<std::string*>(user) += std::string(event->after->piece.name) + std::to_string(event->entry);
    };
    EXPECT_OK(trowel_room_listen(room.get(), listener));
    EXPECT_OK(trowel_place_piece(trowel_as_game(room.get()), &hut, nullptr));
    EXPECT_EQ(heard, "hut1");

    EXPECT_EQ(trowel_room_set_game(room.get(), "[pieces"), TROWEL_BAD_FILE);
    EXPECT_OK(trowel_room_set_game(room.get(), "[pieces.shed]\n[sky]\nhour = 6\nday_minutes = 24"));
    EXPECT_STREQ(kind_at(room, 0).name, "shed");
    listener.warning = [](void* user, const char* text) { *static_cast<std::string*>(user) = text; };
    EXPECT_OK(trowel_room_listen(room.get(), listener));
    EXPECT_NE(heard.find("no piece called"), std::string::npos) << heard;
    double hour = 0;
    EXPECT_OK(trowel_room_step(room.get(), 3600));
    EXPECT_OK(trowel_world_time(trowel_room_world(room.get()), nullptr, &hour));
    EXPECT_NEAR(hour, 7, 1e-9);
}

TEST(GameFromC, EachThreadHasADetailOfItsOwn) {
    const std::string own(200, 'm');
    trowel_refuse(TROWEL_BLOCKED, own.c_str());
    for (int round = 0; round < 200; ++round) {
        std::thread([] {
            EXPECT_STREQ(trowel_last_detail(), "");
            trowel_refuse(TROWEL_BLOCKED, std::string(300, 't').c_str());
        }).join();
    }
    EXPECT_EQ(trowel_last_detail(), own);
}

}  // namespace
}  // namespace playing
