#include "lua_vm/game_library.hpp"

#include "lua_vm/values.hpp"

namespace trowel::lua {
namespace {

constexpr const char* lazy_edit_metatable = "trowel.edit";
constexpr lua_Integer most_timers = 64;

enum class Mode : std::uint8_t { query, edit, attempt };

/// Of the table on top of the stack. It is empty if the field is no text.
std::string text_field(lua_State* state, const char* name) {
    std::string text(lua_getfield(state, -1, name) == LUA_TSTRING ? text_at(state, -1) : "");
    lua_pop(state, 1);
    return text;
}

/// Of the answer on top of the stack.
std::optional<Ending> refusal_in_answer(lua_State* state) {
    std::string reason = text_field(state, "refusal");
    return reason.empty() ? std::nullopt
                          : std::optional(Ending{Status::refused, std::move(reason), text_field(state, "detail")});
}

/// Its upvalue is the operation's name.
template <Mode mode>
int call_operation(lua_State* state) {
    Sandbox& sandbox = Sandbox::of(state);
    const std::string_view name = text_at(state, lua_upvalueindex(1));
    if (sandbox.frame().request == Request::load) {
        luaL_error(state, "there is no world while the script loads; use %s from a hook, a verb or a timer",
                   lua_tostring(state, lua_upvalueindex(1)));
    }
    if (mode != Mode::query && sandbox.frame().request == Request::check) {
        sandbox.fail("a check cannot edit");
    }
    if (!lua_isnoneornil(state, 1) && !lua_istable(state, 1)) {
        luaL_typeerror(state, 1, "a table of fields");
    }
    Encoder query;
    put_value(state, 1, query.put(Query::operation).put_text(name));
    sandbox.ask(query);
    if (std::optional<Ending> refusal = mode == Mode::edit ? refusal_in_answer(state) : std::nullopt) {
        // That is most often the script's own mistake, and the refusal does not say where it is.
        if (refusal->first == "invalid" && !refusal->second.starts_with("A rule failed")) {
            sandbox.ask(Encoder()
                            .put(Query::print)
                            .put_text(sandbox.location() + std::string(name) + " was refused: " + refusal->second));
        }
        sandbox.end_call(std::move(*refusal));
    }
    return 1;
}

/// Pushes a table with a function for each name of a counted list.
void push_operations(lua_State* state, Decoder& names, lua_CFunction call) {
    lua_newtable(state);
    for (std::uint32_t left = names.take_count(); left > 0; --left) {
        push_text(state, names.take_text());
        lua_pushvalue(state, -1);
        lua_pushcclosure(state, call, 1);
        lua_rawset(state, -3);
    }
}

int make_refusal(lua_State* state) {
    const char* reason = luaL_checkstring(state, 1);
    const char* detail = luaL_optstring(state, 2, "");
    lua_createtable(state, 0, 3);
    lua_pushboolean(state, 0);
    lua_setfield(state, -2, "ok");
    lua_pushstring(state, reason);
    lua_setfield(state, -2, "refusal");
    lua_pushstring(state, detail);
    lua_setfield(state, -2, "detail");
    return 1;
}

int add_timer(lua_State* state) {
    const lua_Number seconds = luaL_checknumber(state, 1);
    luaL_argcheck(state, seconds >= 1.0 / 60 && seconds <= 1e9, 1, "the seconds must be from 1/60 to a billion");
    luaL_checktype(state, 2, LUA_TFUNCTION);
    if (Sandbox::of(state).frame().request != Request::load) {
        luaL_error(state, "every can be called only while the script loads");
    }
    lua_getfield(state, LUA_REGISTRYINDEX, timers_table);
    const auto fields = static_cast<lua_Integer>(lua_rawlen(state, -1));
    if (fields == 2 * most_timers) {
        luaL_error(state, "a script may have 64 timers at most");
    }
    for (const int argument : {1, 2}) {
        lua_pushvalue(state, argument);
        lua_rawseti(state, -2, fields + argument);
    }
    return 0;
}

int defer_function(lua_State* state) {
    luaL_checktype(state, 1, LUA_TFUNCTION);
    Sandbox& sandbox = Sandbox::of(state);
    if (sandbox.frame().request == Request::load || sandbox.frame().request == Request::check) {
        luaL_error(state, "defer cannot be used in a check, or while the script loads");
    }
    // The host would never hear of the function, and so never release it.
    if (sandbox.frame().ending) {
        return 0;
    }
    lua_getfield(state, LUA_REGISTRYINDEX, deferred_table);
    lua_pushvalue(state, 1);
    sandbox.ask(Encoder().put(Query::defer).put<std::int32_t>(luaL_ref(state, -2)));
    return 0;
}

int read_edit_field(lua_State* state) {
    if (lua_type(state, 2) != LUA_TSTRING || text_at(state, 2).empty()) {
        return 0;
    }
    Sandbox::of(state).ask(Encoder().put(Query::field).put_text(text_at(state, 2)));
    lua_pushvalue(state, 2);
    lua_pushvalue(state, -2);
    lua_rawset(state, 1);
    return 1;
}

int list_edit_fields(lua_State* state) {
    lua_getglobal(state, "next");
    Sandbox::of(state).ask(Encoder().put(Query::field).put_text(""));
    return 2;
}

}  // namespace

void open_game_library(lua_State* state, Decoder& names) {
    push_operations(state, names, call_operation<Mode::query>);
    lua_setglobal(state, "world");
    Decoder edits_again = names;
    push_operations(state, names, call_operation<Mode::edit>);
    push_operations(state, edits_again, call_operation<Mode::attempt>);
    lua_setfield(state, -2, "try");
    lua_setglobal(state, "game");
    lua_newtable(state);
    lua_setglobal(state, "verbs");
    lua_register(state, "refuse", make_refusal);
    lua_register(state, "every", add_timer);
    lua_register(state, "defer", defer_function);

    for (const char* name : {timers_table, deferred_table}) {
        lua_newtable(state);
        lua_setfield(state, LUA_REGISTRYINDEX, name);
    }
    luaL_newmetatable(state, lazy_edit_metatable);
    lua_pushcfunction(state, read_edit_field);
    lua_setfield(state, -2, "__index");
    lua_pushcfunction(state, list_edit_fields);
    lua_setfield(state, -2, "__pairs");
    lua_pushboolean(state, 0);
    lua_setfield(state, -2, "__metatable");
    lua_pop(state, 1);
}

void push_lazy_edit(lua_State* state) {
    lua_createtable(state, 0, 2);
    luaL_setmetatable(state, lazy_edit_metatable);
}

Ending ending_for_result(lua_State* state) {
    switch (lua_type(state, -1)) {
    case LUA_TNIL:
        return {};
    case LUA_TBOOLEAN:
        return lua_toboolean(state, -1) != 0 ? Ending{Status::allowed} : Ending{Status::refused, "not-allowed"};
    case LUA_TTABLE:
        if (std::optional<Ending> refusal = refusal_in_answer(state)) {
            return std::move(*refusal);
        }
        // An edit's answer, as from `return game.place(...)`.
        if (lua_getfield(state, -1, "ok") == LUA_TBOOLEAN && lua_toboolean(state, -1) != 0) {
            return {};
        }
        [[fallthrough]];
    default:
        return {Status::failed, "a rule must return nothing, true, false or refuse(reason, detail)"};
    }
}

}  // namespace trowel::lua
