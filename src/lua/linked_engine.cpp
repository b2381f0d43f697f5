#include <trowel/lua/detail/other_engine.hpp>

// These have a unit of their own, so that a program which brings another engine does not link this one.
namespace trowel {

std::shared_ptr<const Hooks> make_lua_hooks(LuaOptions options) {
    return make_lua_hooks(std::move(options), make_lua_engine);
}

std::vector<Mistake> find_script_mistakes(const Game& game) {
    return find_script_mistakes(game, make_lua_engine());
}

}  // namespace trowel
