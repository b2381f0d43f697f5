#include "lua_vm/library.hpp"

#include "lua_vm/freezing.hpp"
#include "lua_vm/portable_math.hpp"
#include "lua_vm/sandbox.hpp"
#include "lua_vm/values.hpp"

#include <array>
#include <cmath>

namespace trowel::lua {
namespace {

/// For a function that `wrap` has put in place of one of Lua's own.
int call_wrapped(lua_State* state) {
    return lua_tocfunction(state, lua_upvalueindex(1))(state);
}

/// Replaces a function of the table on top of the stack.
void wrap(lua_State* state, const char* name, lua_CFunction wrapper) {
    lua_getfield(state, -1, name);
    lua_pushcclosure(state, wrapper, 1);
    lua_setfield(state, -2, name);
}

void remove_functions(lua_State* state, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_pushnil(state);
        lua_setfield(state, -2, name);
    }
}

bool has_address(lua_State* state, int index) {
    return lua_istable(state, index) || lua_isfunction(state, index);
}

/// Calls the function at index 1 with the values above it, and leaves its results or its error. True if it returned.
bool call_protected(lua_State* state) {
    const int status = lua_pcall(state, lua_gettop(state) - 1, LUA_MULTRET, 0);
    Sandbox& sandbox = Sandbox::of(state);
    if (sandbox.frame().ending || status == LUA_ERRMEM) {
        sandbox.fail("the script used more than 16 MiB of memory");
    }
    // Throwing takes far longer than an instruction.
    constexpr std::int64_t instructions_of_error = 1000;
    sandbox.spend(status == LUA_OK ? 0 : instructions_of_error);
    return status == LUA_OK;
}

int return_with_flag(lua_State* state, bool flag) {
    luaL_checkstack(state, 1, nullptr);
    lua_pushboolean(state, flag ? 1 : 0);
    lua_insert(state, 1);
    return lua_gettop(state);
}

int base_pcall(lua_State* state) {
    luaL_checkany(state, 1);
    return return_with_flag(state, call_protected(state));
}

int base_next(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);
    push_contents(state, 1);
    lua_pushvalue(state, 2);
    if (lua_next(state, 3) == 0) {
        lua_pushnil(state);
        return 1;
    }
    if (has_address(state, -2)) {
        luaL_error(state, "cannot go through a table whose keys are tables or functions, since their order would vary");
    }
    return 2;
}

int base_pairs(lua_State* state) {
    if (luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(state, 1);
        lua_call(state, 1, 3);
        return 3;
    }
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_pushcfunction(state, base_next);
    lua_pushvalue(state, 1);
    lua_pushnil(state);
    return 3;
}

int base_setmetatable(lua_State* state) {
    if (lua_istable(state, 2)) {
        push_contents(state, 2);
        lua_replace(state, 2);
        // A finalizer runs with no budget, and both depend on when garbage is collected.
        for (const char* name : {"__gc", "__mode"}) {
            push_text(state, name);
            if (lua_rawget(state, 2) != LUA_TNIL) {
                luaL_error(state, "a metatable cannot have %s", name);
            }
        }
    }
    return call_wrapped(state);
}

int base_getmetatable(lua_State* state) {
    call_wrapped(state);
    hide_contents(state);
    return 1;
}

/// Replaces the value with its text, which for a table or a function is only its type, and not its address.
void make_text(lua_State* state, int index) {
    const bool is_plain = has_address(state, index) && luaL_getmetafield(state, index, "__tostring") == LUA_TNIL;
    if (has_address(state, index) && !is_plain) {
        lua_pop(state, 1);
    }
    is_plain ? lua_pushstring(state, luaL_typename(state, index)) : luaL_tolstring(state, index, nullptr);
    lua_replace(state, index);
}

int base_tostring(lua_State* state) {
    luaL_checkany(state, 1);
    lua_settop(state, 1);
    make_text(state, 1);
    return 1;
}

int base_print(lua_State* state) {
    // So that a script cannot fill a log at the speed of a loop.
    constexpr std::int64_t instructions_of_printing = 10'000;
    Sandbox& sandbox = Sandbox::of(state);
    std::string line = sandbox.location();
    for (int index = 1; index <= lua_gettop(state) && line.size() < longest_text; ++index) {
        make_text(state, index);
        line += index > 1 ? " " : "";
        line += text_at(state, index);
    }
    sandbox.spend(instructions_of_printing);
    sandbox.ask(Encoder().put(Query::print).put_text(line));
    return 0;
}

std::int64_t length_of(lua_State* state, int index) {
    return lua_type(state, index) == LUA_TSTRING ? static_cast<std::int64_t>(lua_rawlen(state, index)) : 0;
}

/// For a function that makes one pass over its first argument.
int scan_text(lua_State* state) {
    Sandbox::of(state).spend(length_of(state, 1) / 4);
    return call_wrapped(state);
}

/// Backtracking is counted as it happens. This is for what each of its steps may take.
int search_text(lua_State* state) {
    const bool balances = lua_type(state, 2) == LUA_TSTRING && text_at(state, 2).find("%b") != std::string_view::npos;
    Sandbox::of(state).spend(length_of(state, 1) * length_of(state, balances ? 1 : 2) / 64);
    return call_wrapped(state);
}

/// An iterator has a position, which would be state that outlives a call if the script kept one from loading.
int string_gmatch(lua_State* state) {
    search_text(state);
    if (Sandbox::of(state).frame().request == Request::load) {
        const auto next_match = [](lua_State* inner) {
            if (Sandbox::of(inner).frame().request != Request::load) {
                luaL_error(inner, "an iterator that was made while the script loaded cannot be used later");
            }
            lua_settop(inner, 0);
            lua_pushvalue(inner, lua_upvalueindex(1));
            lua_call(inner, 0, LUA_MULTRET);
            return lua_gettop(inner);
        };
        lua_pushcclosure(state, next_match, 1);
    }
    return 1;
}

int string_rep(lua_State* state) {
    const auto each = static_cast<double>(std::max<std::int64_t>(length_of(state, 1) + length_of(state, 3), 1));
    if (each * static_cast<double>(luaL_checkinteger(state, 2)) > static_cast<double>(longest_text)) {
        Sandbox::of(state).fail("the script made a text of more than 64 KiB");
    }
    Sandbox::of(state).spend(std::max<std::int64_t>(lua_tointeger(state, 2), 0) / 4);
    return call_wrapped(state);
}

int string_format(lua_State* state) {
    const std::string_view format = text_at(state, 1);
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos) {
            break;
        }
        luaL_argcheck(state, format[at] != 'p', 1, "a script cannot see addresses");
    }
    for (int index = 2; index <= lua_gettop(state); ++index) {
        if (has_address(state, index)) {
            make_text(state, index);
        }
    }
    return scan_text(state);
}

/// The first call in a state starts the generator, from the world as it then is.
int math_random(lua_State* state) {
    Sandbox& sandbox = Sandbox::of(state);
    if (sandbox.frame().request == Request::load || sandbox.frame().request == Request::check) {
        luaL_error(state,
                   "math.random cannot be used in a check or while loading, since a page would get other numbers");
    }
    if (!lua_isnil(state, lua_upvalueindex(2))) {
        lua_pushvalue(state, lua_upvalueindex(2));
        sandbox.ask(Encoder().put(Query::seed));
        lua_call(state, 1, 0);
        lua_pushnil(state);
        lua_replace(state, lua_upvalueindex(2));
    }
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_insert(state, 1);
    lua_call(state, lua_gettop(state) - 1, 1);
    return 1;
}

template <double (*function)(double)>
int math_of_one(lua_State* state) {
    lua_pushnumber(state, function(luaL_checknumber(state, 1)));
    return 1;
}

double tangent(double angle) {
    return portable::sin(angle) / portable::cos(angle);
}

double arcsine(double sine) {
    return portable::atan2(sine, std::sqrt((1 - sine) * (1 + sine)));
}

double arccosine(double cosine) {
    return portable::atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

int math_atan(lua_State* state) {
    lua_pushnumber(state, portable::atan2(luaL_checknumber(state, 1), luaL_optnumber(state, 2, 1)));
    return 1;
}

int math_log(lua_State* state) {
    const double number = luaL_checknumber(state, 1);
    lua_pushnumber(state, lua_isnoneornil(state, 2) ? portable::log(number)
                                                    : portable::log(number, luaL_checknumber(state, 2)));
    return 1;
}

void open_base(lua_State* state) {
    luaL_requiref(state, LUA_GNAME, luaopen_base, 1);
    // The handler of an `xpcall` would run with no budget.
    remove_functions(state,
                     {"collectgarbage", "dofile", "load", "loadfile", "rawget", "rawlen", "rawset", "warn", "xpcall"});
    constexpr auto own = std::to_array<luaL_Reg>({{"next", base_next},
                                                  {"pairs", base_pairs},
                                                  {"pcall", base_pcall},
                                                  {"print", base_print},
                                                  {"tostring", base_tostring},
                                                  {}});
    luaL_setfuncs(state, own.data(), 0);
    wrap(state, "setmetatable", base_setmetatable);
    wrap(state, "getmetatable", base_getmetatable);
    wrap(state, "tonumber", scan_text);
}

void open_strings(lua_State* state) {
    luaL_requiref(state, LUA_STRLIBNAME, luaopen_string, 1);
    remove_functions(state, {"dump", "pack", "packsize", "unpack"});
    for (const char* name : {"find", "gsub", "match"}) {
        wrap(state, name, search_text);
    }
    wrap(state, "gmatch", string_gmatch);
    wrap(state, "rep", string_rep);
    wrap(state, "format", string_format);
    wrap(state, "byte", [](lua_State* inner) {
        const int count = call_wrapped(inner);
        Sandbox::of(inner).spend(count);
        return count;
    });

    lua_pushliteral(state, "");
    lua_getmetatable(state, -1);
    lua_pushboolean(state, 0);
    lua_setfield(state, -2, "__metatable");

    luaL_requiref(state, LUA_UTF8LIBNAME, luaopen_utf8, 1);
    for (const char* name : {"codepoint", "len", "offset"}) {
        wrap(state, name, scan_text);
    }
}

void open_math(lua_State* state) {
    luaL_requiref(state, LUA_MATHLIBNAME, luaopen_math, 1);
    lua_getfield(state, -1, "random");
    lua_getfield(state, -2, "randomseed");
    lua_pushcclosure(state, math_random, 2);
    lua_setfield(state, -2, "random");
    remove_functions(state, {"randomseed"});
    constexpr auto own = std::to_array<luaL_Reg>({{"sin", math_of_one<portable::sin>},
                                                  {"cos", math_of_one<portable::cos>},
                                                  {"tan", math_of_one<tangent>},
                                                  {"asin", math_of_one<arcsine>},
                                                  {"acos", math_of_one<arccosine>},
                                                  {"atan", math_atan},
                                                  {"exp", math_of_one<portable::exp>},
                                                  {"log", math_log},
                                                  {}});
    luaL_setfuncs(state, own.data(), 0);
}

}  // namespace

void open_standard_library(lua_State* state) {
    const int top = lua_gettop(state);
    open_base(state);
    open_strings(state);
    open_math(state);
    luaL_requiref(state, LUA_TABLIBNAME, luaopen_table, 1);
    lua_settop(state, top);
}

}  // namespace trowel::lua
