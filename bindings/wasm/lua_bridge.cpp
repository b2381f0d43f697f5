#include "lua_bridge.hpp"

#include "common/byte_views.hpp"

#include <emscripten/bind.h>

namespace trowel::wasm {
namespace {

class BridgedEngine final : public LuaEngine {
public:
    explicit BridgedEngine(val engine) : engine_(std::move(engine)) {}
    ~BridgedEngine() override { engine_.call<void>("delete"); }
    BridgedEngine(const BridgedEngine&) = delete;
    BridgedEngine& operator=(const BridgedEngine&) = delete;

    std::string run(std::string_view request, const Host& host) override {
        return engine_.call<std::string>("run", bindings::view_of(request), reinterpret_cast<std::uintptr_t>(&host));
    }

private:
    val engine_;
};

val answer_lua(std::uintptr_t host, const std::string& request) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript only hands back what `run` gave it.
    return bindings::returned_view_of((*reinterpret_cast<const LuaEngine::Host*>(host))(request));
}

}  // namespace

std::unique_ptr<LuaEngine> lua_engine_of(const val& lua) {
    val engine = lua.call<val>("makeEngine");
    return engine.isNull() ? nullptr : std::make_unique<BridgedEngine>(std::move(engine));
}

std::shared_ptr<const Hooks> lua_hooks_of(const val& lua) {
    return make_lua_hooks({.on_log = [lua](const std::string& line) { lua.call<void>("log", to_js(line)); }},
                          [lua] { return lua_engine_of(lua); });
}

EMSCRIPTEN_BINDINGS(trowel_lua_bridge) {
    emscripten::function("answerLua", &answer_lua);
}

}  // namespace trowel::wasm
