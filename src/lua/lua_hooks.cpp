#include "lua/loaded_script.hpp"

namespace trowel {
namespace {

class LuaHooks final : public ForeignHooks {
public:
    LuaHooks(LuaOptions options, LuaEngineFactory make_engine)
        : ForeignHooks(std::move(options.next)),
          log_(std::move(options.on_log)),
          make_engine_(std::move(make_engine)) {}

    [[nodiscard]] std::optional<Refusal> on_act(PlayerId player, const Act& act,
                                                Consequences& consequences) const override {
        const auto script = script_of(consequences.rules().game);
        return script && script->verbs().contains(act.verb) ? script->call_verb(player, act, consequences)
                                                            : ForeignHooks::on_act(player, act, consequences);
    }

    [[nodiscard]] std::vector<Timer> timers(const Game& game) const override {
        const auto script = script_of(game);
        std::vector<Timer> all = script ? script->timers() : std::vector<Timer>();
        std::ranges::move(ForeignHooks::timers(game), std::back_inserter(all));
        return all;
    }

private:
    [[nodiscard]] Verdict ask(Which which, const Context& context, Transaction* transaction) const override {
        const Game& game = context.rules.game;
        if (const auto script = script_of(game)) {
            return script->call_hook(which, context);
        }
        // Or a room would take edits that its rules forbid. A page that is still fetching Lua leaves them to the room.
        const bool must_refuse = !game.script.path.empty() && (transaction != nullptr || !game.script.source);
        return must_refuse ? Verdict{Refusal(Reason::invalid, "The game's script has not been loaded")} : Verdict();
    }

    /// Null if the game has none, or there is no engine yet.
    [[nodiscard]] std::shared_ptr<lua::LoadedScript> script_of(const Game& game) const {
        const std::shared_ptr<const std::string>& source = game.script.source;
        if (game.script.path.empty() || !source) {
            return nullptr;
        }
        if (!loaded_ || (source != source_ && *source != *source_)) {
            std::unique_ptr<LuaEngine> engine = make_engine_();
            loaded_ = engine ? std::make_shared<lua::LoadedScript>(game.script, std::move(engine), log_) : nullptr;
        }
        source_ = source;
        return loaded_;
    }

    lua::Log log_;
    LuaEngineFactory make_engine_;
    mutable std::shared_ptr<const std::string> source_;
    mutable std::shared_ptr<lua::LoadedScript> loaded_;
};

}  // namespace

std::shared_ptr<const Hooks> make_lua_hooks(LuaOptions options, LuaEngineFactory make_engine) {
    return std::make_shared<LuaHooks>(std::move(options), std::move(make_engine));
}

}  // namespace trowel
