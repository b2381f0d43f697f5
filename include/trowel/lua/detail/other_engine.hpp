#pragma once

#include <trowel/lua/lua_hooks.hpp>
#include <trowel/lua_vm/detail/engine.hpp>

// The functions of lua_hooks.hpp, for a program that does not link Lua itself.
namespace trowel {

/// Gives null while Lua is not to be had. Until it is, the script's checks pass and its other hooks refuse.
using LuaEngineFactory = std::function<std::unique_ptr<LuaEngine>()>;

[[nodiscard]] std::shared_ptr<const Hooks> make_lua_hooks(LuaOptions options, LuaEngineFactory make_engine);
[[nodiscard]] std::vector<Mistake> find_script_mistakes(const Game& game, std::unique_ptr<LuaEngine> engine);

}  // namespace trowel
