#pragma once

#include "lua_vm/lua_api.hpp"

#include <optional>
#include <string>

// Fixes all that a script has made while loading, so that no call leaves anything behind for the next.
//
// Lua has no read-only tables. So each table's fields move to a hidden table, its *contents*, and the empty original
// gets a metatable that reads from there and refuses writes. Nor can a write to a local of the file be caught as it
// happens, so those are compared with their first values after each call.
namespace trowel::lua {

/// Freezes the table on top of the stack, and every table and local that can be reached from it. Pops the table.
void freeze(lua_State* state);

/// Pushes the table that has the fields of the one at that index: its contents if it is frozen, and otherwise itself.
void push_contents(lua_State* state, int index);

/// Replaces the table on top of the stack with the frozen one whose contents it is, if there is such a one.
void hide_contents(lua_State* state);

/// Gives the file's locals their first values again. If one had changed, it answers an error that says which.
[[nodiscard]] std::optional<std::string> restore_locals(lua_State* state);

}  // namespace trowel::lua
