#include "lua_vm/freezing.hpp"
#include "lua_vm/game_library.hpp"
#include "lua_vm/library.hpp"
#include "lua_vm/values.hpp"

#include <map>

namespace trowel {
namespace lua {
namespace {

int first_line_of_top(lua_State* state) {
    lua_Debug definition;
    lua_pushvalue(state, -1);
    lua_getinfo(state, ">S", &definition);
    return std::max(definition.linedefined, 0);
}

/// Lists the functions of the value on top of the stack, by name, if it is a table. Pops it.
void put_functions(lua_State* state, Encoder& encoder) {
    std::map<std::string, std::int32_t> lines;
    if (lua_istable(state, -1)) {
        for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
            if (lua_type(state, -2) == LUA_TSTRING && lua_isfunction(state, -1)) {
                lines.emplace(text_at(state, -2), first_line_of_top(state));
            }
        }
    }
    lua_pop(state, 1);
    encoder.put_count(lines.size());
    for (const auto& [name, line] : lines) {
        encoder.put_text(name).put(line);
    }
}

void put_timers(lua_State* state, Encoder& encoder) {
    lua_getfield(state, LUA_REGISTRYINDEX, timers_table);
    const auto fields = static_cast<lua_Integer>(lua_rawlen(state, -1));
    encoder.put_count(static_cast<std::size_t>(fields / 2));
    for (lua_Integer place = 1; place < fields; place += 2, lua_pop(state, 1)) {
        lua_rawgeti(state, -1, place);
        encoder.put<double>(lua_tonumber(state, -1));
    }
    lua_pop(state, 1);
}

class Engine final : public LuaEngine {
public:
    std::string run(std::string_view request, const Host& host) override {
        Decoder given(request);
        CallFrame frame{host, given.take<Request>()};
        if (frame.request == Request::release) {
            release(given.take<std::int32_t>());
            return {};
        }
        Encoder more;
        sandbox_.call(frame, [&] { frame.request == Request::load ? load(given, more) : call(given); });
        if (std::optional<std::string> error = restore_locals(state_);
            error && frame.ending.value_or(Ending()).status != Status::failed) {
            frame.ending = {Status::failed, std::move(*error)};
        }
        if (frame.request == Request::load) {
            sandbox_.keep_present_memory();
        }
        const auto& [status, first, second] = frame.ending.value_or(Ending());
        return std::move(Encoder().put(status).put(frame.instructions).put_text(first).put_text(second).bytes) +
               more.bytes;
    }

private:
    void load(Decoder& given, Encoder& answer) {
        sandbox_.path = given.take_text();
        const std::string_view source = given.take_text();
        open_standard_library(state_);
        open_game_library(state_, given);
        if (luaL_loadbufferx(state_, source.data(), source.size(), ("=" + sandbox_.path).c_str(), "t") != LUA_OK) {
            lua_error(state_);
        }
        lua_call(state_, 0, 0);

        lua_pushglobaltable(state_);
        put_functions(state_, answer);
        lua_getglobal(state_, "verbs");
        put_functions(state_, answer);
        put_timers(state_, answer);

        lua_newtable(state_);
        lua_pushglobaltable(state_);
        lua_rawseti(state_, -2, 1);
        lua_getfield(state_, LUA_REGISTRYINDEX, timers_table);
        lua_rawseti(state_, -2, 2);
        // Texts lead to the string library, even if the script has dropped it from its globals.
        lua_getfield(state_, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
        lua_rawseti(state_, -2, 3);
        freeze(state_);
    }

    void call(Decoder& given) {
        const int arguments = push_function_and_arguments(given);
        lua_pushvalue(state_, -1 - arguments);
        lua_insert(state_, -2 - arguments);
        lua_call(state_, arguments, 1);
        const int result = lua_gettop(state_);
        Ending ending = ending_for_result(state_);
        if (ending.status == Status::failed) {
            lua_settop(state_, result - 1);
            ending.first = sandbox_.path + ":" + std::to_string(first_line_of_top(state_)) + ": " + ending.first;
        }
        sandbox_.frame().ending = std::move(ending);
    }

    /// Answers how many arguments there are.
    int push_function_and_arguments(Decoder& given) {
        const Request request = sandbox_.frame().request;
        if (request == Request::timer || request == Request::deferred) {
            const auto number = given.take<std::int32_t>();
            lua_getfield(state_, LUA_REGISTRYINDEX, request == Request::timer ? timers_table : deferred_table);
            lua_geti(state_, -1, request == Request::timer ? 2 * number + 2 : number);
            return 0;
        }
        lua_pushglobaltable(state_);
        if (request == Request::verb) {
            lua_getfield(state_, -1, "verbs");
        }
        push_text(state_, given.take_text());
        lua_gettable(state_, -2);
        request == Request::check ? push_lazy_edit(state_) : push_value(state_, given);
        return 1;
    }

    void release(int number) {
        lua_getfield(state_, LUA_REGISTRYINDEX, deferred_table);
        luaL_unref(state_, -1, number);
        lua_pop(state_, 1);
    }

    Sandbox sandbox_;
    lua_State* state_ = sandbox_.state();
};

}  // namespace
}  // namespace lua

std::unique_ptr<LuaEngine> make_lua_engine() {
    return std::make_unique<lua::Engine>();
}

}  // namespace trowel
