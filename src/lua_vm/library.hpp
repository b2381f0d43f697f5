#pragma once

#include "lua_vm/lua_api.hpp"

namespace trowel::lua {

/// Opens the parts of Lua's standard library that a script may have. What is left out, or replaced, could reach outside
/// the script, get round its budgets or its freezing, or differ between the room and a page.
void open_standard_library(lua_State* state);

}  // namespace trowel::lua
