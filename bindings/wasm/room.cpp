#include "common/given.hpp"
#include "gateway.hpp"
#include "lua_bridge.hpp"

#include <trowel/script/detail/bindings.hpp>
#include <trowel/script/saving.hpp>

#include <emscripten/bind.h>

namespace trowel::wasm {
namespace {

class FunctionLink final : public Link {
public:
    explicit FunctionLink(val link) : link_(std::move(link)) {}

    void send(ByteView message) override { link_.call<void>("send", copy_to_js(message.data(), message.size())); }
    void close(std::string_view /*cause*/) override { link_.call<void>("close"); }
    [[nodiscard]] std::size_t backlog() const override { return link_.call<std::size_t>("backlog"); }

private:
    val link_;
};

/// A room with no store. bindings/js/src/native.ts describes its methods.
class HostedRoom {
public:
    HostedRoom(const val& rules, val on_event) : gateway_(rules), lua_(rules["lua"]), on_event_(std::move(on_event)) {}

    std::string open(const std::string& game, bool is_held, bool keeps_history) {
        try {
            RoomOptions options{.game = bindings::game_written(game), .hooks = gateway_.hooks, .held = is_held};
            if (!on_event_.isUndefined()) {
                options.on_event = [this](const Event& event) { tell(event); };
            }
            if (keeps_history) {
                options.time = bindings::system_time;
            }
            room_ = std::make_unique<Room>(World(), std::move(options));
            interpreter_ = std::make_unique<Interpreter>(*room_);
            room_->add_scenery(gateway_.scenery);
            return {};
        } catch (const bindings::Mistakes& mistakes) {
            return mistakes.what();
        }
    }

    std::string set_script(const std::string& source) {
        Game game = room_->rules().game;
        if (game.script.path.empty()) {
            return "the game names no script in [rules]";
        }
        game.script.source = std::make_shared<const std::string>(source);
        try {
            const auto is_own = std::bind_front(&FunctionHooks::has_verb, gateway_.hooks);
            bindings::require_no_mistakes(
                find_script_mistakes(bindings::without_verbs(game, is_own), lua_engine_of(lua_)));
        } catch (const bindings::Mistakes& mistakes) {
            return mistakes.what();
        }
        room_->set_rules(std::move(game), gateway_.hooks, {});
        return {};
    }

    [[nodiscard]] std::string script_path() const { return room_->rules().game.script.path; }
    [[nodiscard]] bool defer(const val& function) const { return gateway_.hooks->defer(function); }
    void step(std::size_t ticks) { room_->step(ticks); }

    std::string play(const std::string& text) {
        try {
            bindings::play_whole(*interpreter_, text);
            return {};
        } catch (const bindings::Mistakes& mistakes) {
            return mistakes.what();
        }
    }

    [[nodiscard]] std::string save() const { return save_script(room_->world(), room_->rules().game); }
    std::string run(const std::string& line) { return gateway_.run(*interpreter_, line, Actor::game()); }
    std::string set_scenery(double key, const val& solids) {
        std::string flaw = gateway_.set_scenery(key, solids);
        room_->recompute_support();
        return flaw;
    }

    double connect(const std::string& name, val link) {
        // Joining again would let a removed player back in.
        if (room_->world().player_named(name) == PlayerId::none) {
            static_cast<void>(interpreter_->submit(Actor::game(), Join{{name, Role::member}}));
        }
        const PlayerId player = room_->world().player_named(name);
        if (player == PlayerId::none) {
            return 0;
        }
        auto made = std::make_unique<FunctionLink>(std::move(link));
        const ClientId client = room_->connect(*made, player);
        links_[client] = std::move(made);
        return static_cast<double>(client);
    }

    void receive(double connection, const val& message) { room_->receive(client_of(connection), bytes_of(message)); }

    void disconnect(double connection) {
        room_->disconnect(client_of(connection));
        links_.erase(client_of(connection));
    }

    void tick(double now) { room_->tick(now); }

private:
    static ClientId client_of(double connection) { return ClientId{static_cast<std::uint64_t>(connection)}; }

    void tell(const Event& event) const { on_event_(json_of(event, room_->world())); }

    Gateway gateway_;
    val lua_;
    val on_event_;
    std::map<ClientId, std::unique_ptr<FunctionLink>> links_;
    std::unique_ptr<Room> room_;
    std::unique_ptr<Interpreter> interpreter_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(trowel_room) {
    emscripten::class_<HostedRoom>("Room")
        .constructor<val, val>()
        .function("open", &HostedRoom::open)
        .function("setScript", &HostedRoom::set_script)
        .function("scriptPath", &HostedRoom::script_path)
        .function("defer", &HostedRoom::defer)
        .function("step", &HostedRoom::step)
        .function("play", &HostedRoom::play)
        .function("save", &HostedRoom::save)
        .function("run", &HostedRoom::run)
        .function("setScenery", &HostedRoom::set_scenery)
        .function("connect", &HostedRoom::connect)
        .function("receive", &HostedRoom::receive)
        .function("disconnect", &HostedRoom::disconnect)
        .function("tick", &HostedRoom::tick);
}

}  // namespace trowel::wasm
