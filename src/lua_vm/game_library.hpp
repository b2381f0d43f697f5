#pragma once

#include "lua_vm/sandbox.hpp"

// What Trowel adds for a script: `world`, `game`, `verbs`, `refuse`, `every` and `defer`.
namespace trowel::lua {

// The names of tables in the registry.
inline constexpr const char* timers_table = "trowel.timers";      ///< For each timer, its seconds and its function.
inline constexpr const char* deferred_table = "trowel.deferred";  ///< The functions given to `defer`, by number.

/// `names` has the two lists of operations that `Request::load` gives.
void open_game_library(lua_State* state, Decoder& names);

/// Pushes a check's edit, whose fields are asked for when they are first read. Most checks read only one or two.
void push_lazy_edit(lua_State* state);

/// What the value on top of the stack means as the result of a hook. A failure lacks its file and line.
[[nodiscard]] Ending ending_for_result(lua_State* state);

}  // namespace trowel::lua
