#include "common/given.hpp"
#include "room_listener.hpp"
#include "world_owner.hpp"

#include <trowel/lua/lua_hooks.hpp>
#include <trowel/net/room.hpp>
#include <trowel/script/saving.hpp>
#include <trowel/store/world_file.hpp>

#include <utility>

using namespace trowel;
using namespace trowel::c;

namespace {

class CallbackLink final : public Link {
public:
    explicit CallbackLink(const trowel_link& link) : link_(link) {}

    void send(ByteView message) override {
        if (!is_closed_) {
            link_.send(link_.user, message.data(), message.size());
        }
    }

    void close(std::string_view cause) override {
        if (!std::exchange(is_closed_, true) && link_.close != nullptr) {
            link_.close(link_.user, std::string(cause).c_str());
        }
    }

    [[nodiscard]] std::size_t backlog() const override {
        return !is_closed_ && link_.backlog != nullptr ? link_.backlog(link_.user) : 0;
    }

    void silence() { is_closed_ = true; }
    [[nodiscard]] bool is_closed() const { return is_closed_; }

private:
    trowel_link link_;
    bool is_closed_ = false;
};

Game given_game(const char* text) {
    Game game = text != nullptr ? bindings::game_written(text) : Game();
#ifndef TROWEL_HAS_LUA
    require(game.script.path.empty(), "This library was built without TROWEL_LUA, so it runs no scripts");
#endif
    return game;
}

struct OpenedWorld {
    World world{};
    std::unique_ptr<Store> store{};
};

OpenedWorld open_world(const char* path) {
    if (path == nullptr) {
        return {};
    }
#ifdef TROWEL_HAS_STORE
    const std::string_view text(path);
    auto file = std::make_unique<WorldFile>(std::u8string(text.begin(), text.end()));
    World world = file->load();
    return {std::move(world), std::move(file)};
#else
    throw WorldFileError("this library was built without TROWEL_STORE, so it keeps no world files");
#endif
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_room {
    trowel_room(const Game& game, OpenedWorld opened, std::uint32_t flags)
        : store(std::move(opened.store)), room(std::move(opened.world), options_for(game, flags)) {
        owner.world.interpreter = &interpreter;
        room.add_scenery(owner.scenery);
        owner.on_scenery_change = [this] { room.recompute_support(); };
        owner.add_obstacles = std::bind_front(&Room::add_scenery, &room);
    }

    [[nodiscard]] RoomOptions options_for(const Game& game, std::uint32_t flags) {
        RoomOptions options{.game = game,
                            .hooks = owner.hooks,
                            .store = store.get(),
                            .held = (flags & TROWEL_HELD) != 0,
                            .walks_characters = (flags & TROWEL_WALKS_CHARACTERS) != 0,
                            .on_event = [this](const Event& event) { listener.tell(event, room.world().lattice()); },
                            .on_changes = [this](const Changes& made) { owner.tell_watcher(made); },
                            .on_warning = [this](const std::string& warning) { listener.warn(warning); },
                            .on_message = [this](const Tell& message) { listener.tell(message); }};
        if ((flags & TROWEL_KEEPS_HISTORY) != 0 && !store) {
            options.time = bindings::system_time;
        }
        return options;
    }

    /// Throws `Mistakes` if the game's script has any.
    void set_game(Game game) {
#ifdef TROWEL_HAS_LUA
        const auto is_own = [&](const std::string& verb) { return owner.hooks->verbs.contains(verb); };
        if (game.script.source) {
            bindings::require_no_mistakes(find_script_mistakes(bindings::without_verbs(game, is_own)));
        }
#endif
        room.set_rules(std::move(game), owner.hooks, {});
    }

    [[nodiscard]] PlayerId given_player(trowel_player player) const {
        require(room.world().players().contains(PlayerId{player}), "No such player has joined");
        return PlayerId{player};
    }

    WorldOwner owner;
    RoomListener listener;
    std::unique_ptr<Store> store;
    std::map<ClientId, std::unique_ptr<CallbackLink>> links;
    Room room;
    Interpreter interpreter{room};
};

WorldOwner& trowel::c::owner_of(trowel_room& room) {
    return room.owner;
}

namespace {

/// Answers with `work(room)`, unless this is within one of its callbacks.
template <class Work>
trowel_status changing(trowel_room* room, Work work) noexcept {
    return guarded([&] { return given(room, "room").owner.alone([&] { return work(room->room); }); });
}

}  // namespace

trowel_status trowel_room_create(const char* game, const char* path, uint32_t flags, trowel_room** room) {
    return guarded([&] {
        given(room, "place for the room") = nullptr;
        require(flags <= TROWEL_HELD + TROWEL_WALKS_CHARACTERS + TROWEL_KEEPS_HISTORY, "No such flag");
        // First, so that a mistake in it leaves no new file behind.
        const Game read = given_game(game);
        return give(room, new trowel_room(read, open_world(path), flags));
    });
}

void trowel_room_destroy(trowel_room* room) {
    delete room;
}

const trowel_world* trowel_room_world(const trowel_room* room) {
    return room != nullptr ? &room->owner.world : nullptr;
}

trowel_status trowel_room_set_hook(trowel_room* room, int32_t which, trowel_hook hook, void* user) {
    return guarded([&] { return given(room, "room").owner.set_hook(which, hook, user); });
}

trowel_status trowel_room_set_verb(trowel_room* room, const char* name, trowel_verb verb, void* user) {
    return changing(room, [&](const Room& target) {
        const std::string text(given_text(name, "name"));
        require(target.rules().game.verb_named(text) != nullptr, "The game declares no such verb");
        room->owner.hooks->verbs[text] = {verb, user};
        std::erase_if(room->owner.hooks->verbs, [](const auto& entry) { return entry.second.function == nullptr; });
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_room_every(trowel_room* room, double seconds, trowel_procedure procedure, void* user) {
    return changing(room, [&](Room& target) {
        require(seconds > 0 && std::isfinite(seconds), "The seconds must be finite, and above zero");
        room->owner.hooks->own_timers.push_back({seconds, room->owner.hooks->procedure_of({procedure, user})});
        target.set_rules(target.rules().game, room->owner.hooks, {});
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_room_set_script(trowel_room* room, const char* source) {
    return changing(room, [&](const Room& target) {
        Game game = target.rules().game;
        require(!game.script.path.empty(), "The game names no script in [rules]");
        game.script.source = std::make_shared<const std::string>(given_text(source, "source"));
        room->set_game(std::move(game));
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_room_set_game(trowel_room* room, const char* game) {
    return changing(room, [&](const Room& target) {
        Game read = given_game(game);
        if (!read.script.path.empty()) {
            read.script.source = target.rules().game.script.source;
        }
        room->set_game(std::move(read));
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_room_listen(trowel_room* room, trowel_room_listener listener) {
    return guarded([&] {
        given(room, "room").listener.set(listener);
        return room->owner.in_turn([room] { room->listener.tell_waiting(); });
    });
}

trowel_status trowel_room_set_obstacles(trowel_room* room, const trowel_obstacles* obstacles) {
    return guarded([&] { return given(room, "room").owner.set_obstacles(obstacles); });
}

trowel_status trowel_room_set_log(trowel_room* room, trowel_text_callback log, void* user) {
    return guarded([&] { return give(&given(room, "room").owner.log, {log, user}); });
}

trowel_status trowel_room_watch(trowel_room* room, trowel_watcher watcher) {
    return guarded([&] { return given(room, "room").owner.watch(watcher); });
}

trowel_status trowel_room_set_scenery(trowel_room* room, uint64_t key, const trowel_solid* solids, size_t count) {
    return guarded([&] { return given(room, "room").owner.set_scenery(key, solids, count); });
}

trowel_status trowel_room_join(trowel_room* room, const char* name, int32_t role, trowel_player* player) {
    return changing(room, [&](const Room& target) {
        const Player joining{std::string(given_text(name, "name")), given_choice<Role>(role, role_count, "role")};
        const std::optional<Refusal> refusal = room->interpreter.submit(Actor::game(), Join{joining}).refusal;
        return refusal ? answer(refusal) : give(player, to_c(target.world().player_named(joining.name)));
    });
}

trowel_status trowel_room_set_character(trowel_room* room, trowel_player player, const trowel_vec3* feet) {
    return changing(room, [&](Room& target) {
        target.set_character(room->given_player(player), given_place(feet));
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_room_save_script(const trowel_room* room, const char** script) {
    return guarded([&] {
        std::string& kept = thread_state().script;
        kept = save_script(given(room, "room").room.world(), room->room.rules().game);
        return give(script, kept.c_str());
    });
}

trowel_status trowel_room_play_script(trowel_room* room, const char* script) {
    return changing(room, [&](const Room& /*target*/) {
        bindings::play_whole(room->interpreter, given_text(script, "script"));
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_room_connect(trowel_room* room, trowel_player player, trowel_link link,
                                  trowel_connection* connection) {
    return changing(room, [&](Room& target) {
        require(link.send != nullptr, "The link's send is NULL");
        std::erase_if(room->links, [](const auto& entry) { return entry.second->is_closed(); });
        auto made = std::make_unique<CallbackLink>(link);
        const ClientId client = target.connect(*made, room->given_player(player));
        room->links[client] = std::move(made);
        return give(connection, static_cast<trowel_connection>(client));
    });
}

trowel_status trowel_room_receive(trowel_room* room, trowel_connection connection, const uint8_t* message,
                                  size_t size) {
    return guarded([&] {
        const ByteView view = given_list(message, size, "message");
        return given(room, "room").owner.in_turn([room, connection, bytes = Bytes(view.begin(), view.end())] {
            room->room.receive(ClientId{connection}, bytes);
        });
    });
}

trowel_status trowel_room_disconnect(trowel_room* room, trowel_connection connection) {
    return guarded([&] {
        const ClientId client{connection};
        if (given(room, "room").links.contains(client)) {
            room->links.at(client)->silence();
        }
        return room->owner.in_turn([room, client] {
            room->room.disconnect(client);
            room->links.erase(client);
        });
    });
}

trowel_status trowel_room_tick(trowel_room* room, double now) {
    return changing(room, [&](Room& target) {
        require(std::isfinite(now), "The time must be finite");
        target.tick(now);
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_room_step(trowel_room* room, size_t ticks) {
    return changing(room, [&](Room& target) {
        constexpr std::size_t ticks_per_hour = std::size_t{3600} * ticks_per_second;
        require(ticks <= ticks_per_hour, "The ticks must be from 0 to 216,000");
        target.step(ticks);
        return answer(TROWEL_OK);
    });
}
