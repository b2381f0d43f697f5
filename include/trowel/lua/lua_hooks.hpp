#pragma once

#include <trowel/formats/game_file.hpp>
#include <trowel/rules/hooks.hpp>

// A game's own rules, in Lua. docs/rules-in-lua.md says what a script can do.
namespace trowel {

struct LuaOptions {
    /// Called with each error of the script's, which starts with its file and line, and with what it prints.
    std::function<void(const std::string&)> on_log{};
    /// The hooks that judge whatever the script leaves undecided. If null, the game file's rules do.
    std::shared_ptr<const Hooks> next{};
};

/// Hooks that run the `Game::script` of whichever game they are asked about, so a replica can be given them before it
/// knows its game. In a game with no script they only pass each call on. Use them from one thread at a time.
[[nodiscard]] std::shared_ptr<const Hooks> make_lua_hooks(LuaOptions options = {});

/// Loads a game's script, and finds what keeps it from running, a verb that it lacks or that the game does not declare,
/// and a misspelt hook. A mistake that is on no line has line 0.
[[nodiscard]] std::vector<Mistake> find_script_mistakes(const Game& game);

}  // namespace trowel
