#pragma once

#include "lua_vm/protocol.hpp"
#include "script/fields.hpp"

// JSON as the values of the engine's protocol, and back.
namespace trowel::lua {

void put_json(Encoder& encoder, const script::Json& value);

/// Throws `script::BadValue` for a number that is not finite.
[[nodiscard]] script::Json take_json(Decoder& decoder);

}  // namespace trowel::lua
