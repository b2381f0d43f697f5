#pragma once

#include "values.hpp"

#include <trowel/lua/detail/other_engine.hpp>

// Lua is in a module of its own, which JavaScript loads and passes bytes to. Each function here takes the `CoreLua` of
// bindings/js/src/lua.ts.
namespace trowel::wasm {

/// Null while the module has not been loaded.
[[nodiscard]] std::unique_ptr<LuaEngine> lua_engine_of(const val& lua);

[[nodiscard]] std::shared_ptr<const Hooks> lua_hooks_of(const val& lua);

}  // namespace trowel::wasm
