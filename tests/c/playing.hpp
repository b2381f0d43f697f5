#pragma once

#include <gtest/gtest.h>
#include <trowel.h>

#include <array>
#include <memory>
#include <span>
#include <string>

#define EXPECT_OK(call) EXPECT_EQ(call, TROWEL_OK) << trowel_last_detail()

namespace playing {

using RoomHandle = std::unique_ptr<trowel_room, decltype(&trowel_room_destroy)>;

inline RoomHandle room_of(const char* game, std::uint32_t flags = 0) {
    trowel_room* room = nullptr;
    EXPECT_OK(trowel_room_create(game, nullptr, flags, &room));
    return {room, trowel_room_destroy};
}

inline trowel_part box(trowel_vec3 position, trowel_vec3 size = {2, 2, 2}) {
    trowel_part part = trowel_default_part();
    part.solid.position = position;
    part.solid.size = size;
    return part;
}

inline trowel_id put(trowel_room* room, const trowel_part& part) {
    trowel_id id = 0;
    EXPECT_OK(trowel_place_parts(trowel_as_game(room), &part, 1, &id));
    return id;
}

/// What a function lends, given the arguments before its list.
template <class Item, class Function, class... Arguments>
std::span<const Item> list_from(Function function, Arguments... arguments) {
    const Item* items = nullptr;
    std::size_t count = 0;
    EXPECT_OK(function(arguments..., &items, &count));
    return {items, count};
}

/// A client that is wired straight to a room. It looks down on the origin, with ten pixels to a unit.
class Builder {
public:
    Builder(trowel_room* room, const char* name, std::uint32_t flags = 0) : room_(room) {
        const auto to_room = [](void* user, const std::uint8_t* message, std::size_t size) {
            const auto* self = static_cast<Builder*>(user);
            EXPECT_OK(trowel_room_receive(self->room_, self->connection_, message, size));
        };
        const auto to_client = [](void* user, const std::uint8_t* message, std::size_t size) {
            EXPECT_OK(trowel_replica_receive(static_cast<Builder*>(user)->replica, message, size));
        };
        EXPECT_OK(trowel_room_join(room, name, TROWEL_MEMBER, &player));
        EXPECT_OK(trowel_client_create({this, to_room, nullptr, nullptr}, flags, &client));
        replica = trowel_client_replica(client);
        world = trowel_replica_world(replica);
        EXPECT_OK(trowel_room_connect(room, player, {this, to_client, nullptr, nullptr}, &connection_));
        EXPECT_OK(trowel_replica_connect(replica));
        constexpr std::array<double, 16> from_above{0.02, 0, 0, 0, 0, 0, -0.01, 0, 0, -0.02, 0, 0, 0, 0, 0, 1};
        EXPECT_OK(trowel_client_set_view(client, from_above.data(), 1000, 1000));
        play(0.5);
    }

    ~Builder() {
        EXPECT_OK(trowel_room_disconnect(room_, connection_));
        trowel_client_destroy(client);
    }

    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    void play(double seconds, trowel_vec3 way = {}) const {
        static double now = 0;
        for (int frame = 0; frame < static_cast<int>(seconds * 20); ++frame) {
            EXPECT_OK(trowel_replica_advance(replica, 0.05, way, 0, nullptr));
            EXPECT_OK(trowel_client_attend(client, {}));
            EXPECT_OK(trowel_room_tick(room_, now += 0.05));
        }
    }

    void point_at(double x, double z) const {
        EXPECT_OK(trowel_client_move_pointer(client, {500 + 10 * x, 500 + 10 * z}, 0));
    }

    [[nodiscard]] trowel_status click_at(double x, double z) const {
        point_at(x, z);
        EXPECT_OK(trowel_client_press(client, "MouseLeft", 0));
        return trowel_client_release(client, "MouseLeft");
    }

    [[nodiscard]] const trowel_client_state& state() const {
        const trowel_client_state* lent = nullptr;
        EXPECT_OK(trowel_client_get_state(client, &lent));
        return *lent;
    }

    trowel_player player = 0;
    trowel_client* client = nullptr;
    trowel_replica* replica = nullptr;
    const trowel_world* world = nullptr;

private:
    trowel_room* room_;
    trowel_connection connection_ = 0;
};

}  // namespace playing
