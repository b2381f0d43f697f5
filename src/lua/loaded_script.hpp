#pragma once

#include "lua_vm/protocol.hpp"

#include <trowel/lua/detail/other_engine.hpp>
#include <trowel/script/detail/foreign_hooks.hpp>

namespace trowel::lua {

using Log = std::function<void(const std::string&)>;

inline constexpr std::string_view rule_failed = "A rule failed: ";

/// The four hooks' names in a script, in the order of `ForeignHooks::Which`.
inline constexpr std::array<std::string_view, ForeignHooks::count> hook_names{"check_access", "check_place", "on_place",
                                                                              "on_remove"};

/// A game's script in an engine, and what it has defined. Timers and deferred functions keep it alive.
class LoadedScript : public std::enable_shared_from_this<LoadedScript> {
public:
    using Functions = std::map<std::string, int, std::less<>>;  ///< The line at which each starts.

    LoadedScript(const GameScript& script, std::unique_ptr<LuaEngine> engine, Log log);

    /// Why it did not load, as "rules.lua:3: cause"; nothing if it did.
    [[nodiscard]] const std::optional<std::string>& error() const { return error_; }
    [[nodiscard]] const Functions& functions() const { return functions_; }
    [[nodiscard]] const Functions& verbs() const { return verbs_; }

    [[nodiscard]] ForeignHooks::Verdict call_hook(ForeignHooks::Which which, const Context& context);
    [[nodiscard]] std::optional<Refusal> call_verb(PlayerId player, const Act& act, Consequences& consequences);
    [[nodiscard]] std::vector<Timer> timers();

    // For the host of a running call.
    [[nodiscard]] Procedure deferred(std::int32_t number);
    void print(const std::string& line) const;

private:
    /// Either the context or the consequences may be null.
    [[nodiscard]] ForeignHooks::Verdict call(const Encoder& request, const Context* context,
                                             Consequences* consequences);
    [[nodiscard]] Refusal fail(const std::string& error);
    void report(const std::string& line);

    std::string path_;
    std::unique_ptr<LuaEngine> engine_;
    Log log_;
    std::optional<std::string> error_;
    Functions functions_;
    Functions verbs_;
    std::vector<double> timer_seconds_;
    std::array<bool, ForeignHooks::count> has_hook_{};
    std::string last_report_;
    std::size_t repeats_ = 0;
};

}  // namespace trowel::lua
