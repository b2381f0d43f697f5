#pragma once

#include "lua_vm/lua_api.hpp"
#include "lua_vm/protocol.hpp"

// Lua's values as those of the protocol, and back. A list is a table with the keys from 1 up, and null is nil.
namespace trowel::lua {

/// The value at that index must be a text.
[[nodiscard]] std::string_view text_at(lua_State* state, int index);
void push_text(lua_State* state, std::string_view text);

void push_value(lua_State* state, Decoder& decoder);

/// Raises an error for what JSON could not hold, such as a function. An empty table counts as a list.
void put_value(lua_State* state, int index, Encoder& encoder);

}  // namespace trowel::lua
