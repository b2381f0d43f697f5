#include "common/byte_views.hpp"

#include <trowel/lua_vm/detail/engine.hpp>

#include <emscripten/bind.h>

// The module that holds Lua. A page fetches it only for a game that has a script.
namespace trowel {
namespace {

using emscripten::val;

/// `ask` takes the bytes of a request of the script's, and gives those of the answer.
val run(LuaEngine& engine, const std::string& request, const val& ask) {
    const auto host = [&](std::string_view query) { return ask(bindings::view_of(query)).as<std::string>(); };
    return bindings::returned_view_of(engine.run(request, host));
}

}  // namespace

EMSCRIPTEN_BINDINGS(trowel_lua) {
    emscripten::class_<LuaEngine>("Engine").constructor(&make_lua_engine).function("run", &run);
}

}  // namespace trowel
