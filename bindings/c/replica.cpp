#include "replica.hpp"

#include <random>
#include <utility>

using namespace trowel;
using namespace trowel::c;

namespace {

PageId random_page() {
    std::random_device device;
    return PageId{std::uniform_int_distribution<std::uint64_t>(1)(device)};
}

template <class Made>
std::unique_ptr<Made> make_if(bool is_wanted, ReplicaHost& host, const WorldOwner& owner) {
    return is_wanted ? std::make_unique<Made>(host, random_page(), owner.hooks) : nullptr;
}

}  // namespace

trowel_replica::trowel_replica(const trowel_host& host, Kind kind)
    : client(make_if<Client>(kind == Kind::of_client, *this, owner)),
      bare_replica(make_if<Replica>(kind == Kind::alone, *this, owner)),
      host_(host) {
    require(host.send != nullptr, "The host's send is NULL");
    owner.world.interpreter = &interpreter;
    replica.add_scenery(owner.scenery);
    owner.add_obstacles = std::bind_front(&Replica::add_scenery, &replica);
    owner.on_scenery_change = [this] {
        replica.recompute_support();
        if (client) {
            client->editor().notice({});
        }
    };
}

void trowel_replica::send(ByteView message) {
    host_.send(host_.user, message.data(), message.size());
}

void trowel_replica::on_welcome() {
    if (host_.welcomed != nullptr) {
        host_.welcomed(host_.user);
    }
}

void trowel_replica::on_answer(Sequence sequence, const Answer& given) {
    if (sequence == replica.last_sequence()) {
        newest_answer = given;
    }
    if (host_.answered != nullptr) {
        host_.answered(host_.user, sequence, status_of(given.refusal),
                       given.refusal ? given.refusal->detail.c_str() : "",
                       given.created.count > 0 ? to_c(given.created.first) : 0, given.created.count);
    }
}

void trowel_replica::on_changes(const Changes& changes) {
    owner.tell_watcher(changes);
}

void trowel_replica::on_message(const std::string& text) {
    if (listener.function != nullptr) {
        listener.function(listener.user, text.c_str());
    }
}

WorldOwner& trowel::c::owner_of(trowel_replica& replica) {
    return replica.owner;
}

std::optional<Answer> trowel::c::take_newest_answer(trowel_replica& replica) {
    return std::exchange(replica.newest_answer, std::nullopt);
}

PlayerId trowel::c::player_of(const trowel_replica& replica) {
    return replica.replica.player();
}

namespace {

/// Calls `work(replica)`, unless this is within one of its callbacks.
template <class Work>
trowel_status telling(trowel_replica* replica, Work work) noexcept {
    return guarded([&] {
        return given(replica, "replica").owner.alone([&] {
            std::invoke(work, replica->replica);
            return answer(TROWEL_OK);
        });
    });
}

}  // namespace

trowel_status trowel_replica_create(trowel_host host, trowel_replica** replica) {
    return guarded([&] {
        given(replica, "place for the replica") = nullptr;
        return give(replica, new trowel_replica(host, trowel_replica::Kind::alone));
    });
}

void trowel_replica_destroy(trowel_replica* replica) {
    if (replica != nullptr && !replica->client) {
        delete replica;
    }
}

const trowel_world* trowel_replica_world(const trowel_replica* replica) {
    return replica != nullptr ? &replica->owner.world : nullptr;
}

trowel_status trowel_replica_set_listener(trowel_replica* replica, trowel_text_callback listener, void* user) {
    return guarded([&] { return give(&given(replica, "replica").listener, {listener, user}); });
}

trowel_status trowel_replica_set_log(trowel_replica* replica, trowel_text_callback log, void* user) {
    return guarded([&] { return give(&given(replica, "replica").owner.log, {log, user}); });
}

trowel_status trowel_replica_set_hook(trowel_replica* replica, int32_t which, trowel_hook hook, void* user) {
    return guarded([&] { return given(replica, "replica").owner.set_hook(which, hook, user); });
}

trowel_status trowel_replica_watch(trowel_replica* replica, trowel_watcher watcher) {
    return guarded([&] { return given(replica, "replica").owner.watch(watcher); });
}

trowel_status trowel_replica_set_scenery(trowel_replica* replica, uint64_t key, const trowel_solid* solids,
                                         size_t count) {
    return guarded([&] { return given(replica, "replica").owner.set_scenery(key, solids, count); });
}

trowel_status trowel_replica_set_character(trowel_replica* replica, trowel_player player, const trowel_vec3* feet) {
    return telling(replica, [&](Replica& target) { target.set_character(PlayerId{player}, given_place(feet)); });
}

trowel_status trowel_replica_set_obstacles(trowel_replica* replica, const trowel_obstacles* obstacles) {
    return guarded([&] { return given(replica, "replica").owner.set_obstacles(obstacles); });
}

trowel_status trowel_replica_appear(trowel_replica* replica, const trowel_vec3* feet) {
    return telling(replica, [&](Replica& target) { target.appear(given_place(feet)); });
}

trowel_status trowel_replica_respawn(trowel_replica* replica) {
    return telling(replica, &Replica::respawn);
}

trowel_status trowel_replica_advance(trowel_replica* replica, double seconds, trowel_vec3 way, uint8_t jumps,
                                     uint8_t* is_moving) {
    return telling(replica, [&](Replica& target) {
        require(seconds >= 0 && std::isfinite(seconds), "The seconds must be finite, and not below zero");
        const MoveInput input = MoveInput::along(given_point(way, "way"), jumps != 0);
        const bool moves = replica->client ? replica->client->advance(seconds, input) : target.walk(input, seconds);
        static_cast<void>(give(is_moving, to_flag(moves)));
    });
}

trowel_status trowel_replica_feet(const trowel_replica* replica, trowel_vec3* feet) {
    return guarded([&] {
        const std::optional<Vec3> drawn = given(replica, "replica").replica.drawn_feet();
        return drawn ? give(feet, to_c(*drawn)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_replica_home(const trowel_replica* replica, trowel_vec3* home) {
    return guarded([&] { return give(home, to_c(given(replica, "replica").replica.home())); });
}

trowel_status trowel_replica_connect(trowel_replica* replica) {
    return telling(replica, &Replica::connect);
}

trowel_status trowel_replica_receive(trowel_replica* replica, const uint8_t* message, size_t size) {
    return guarded([&] {
        const ByteView view = given_list(message, size, "message");
        return given(replica, "replica").owner.in_turn([replica, bytes = Bytes(view.begin(), view.end())] {
            replica->client ? replica->client->receive(bytes) : replica->replica.receive(bytes);
        });
    });
}

trowel_status trowel_replica_disconnect(trowel_replica* replica) {
    return guarded([&] {
        return given(replica, "replica").owner.in_turn([replica] {
            replica->client ? replica->client->disconnect() : replica->replica.disconnect();
        });
    });
}

trowel_status trowel_replica_attend(trowel_replica* replica, trowel_vec3 focus, const trowel_id* kept, size_t count) {
    return telling(replica, [&](Replica& target) {
        const Vec3 point = given_point(focus, "focus");
        target.attend({.focus = point, .kept = given_ids(kept, count), .presence = {.point = point}});
    });
}

trowel_status trowel_replica_get_state(const trowel_replica* replica, trowel_replica_state* state) {
    return guarded([&] {
        const Replica& target = given(replica, "replica").replica;
        const trowel_status status =
            give(state,
                 {to_flag(target.is_live()), to_flag(target.is_loaded()), to_flag(!target.disconnect_reason().empty()),
                  to_c(target.player()), target.last_sequence(), static_cast<std::uint32_t>(target.unanswered()),
                  target.undo_depth().undo, target.undo_depth().redo});
        return answer(status, target.disconnect_reason());
    });
}
