#include "lua_vm/freezing.hpp"

#include "lua_vm/sandbox.hpp"
#include "lua_vm/values.hpp"

#include <cmath>
#include <set>

namespace trowel::lua {
namespace {

// Their addresses are keys that no script can make.
constexpr char contents_key = 0;   ///< In a frozen table's metatable.
constexpr char originals_key = 0;  ///< In the registry: each frozen table, by its contents.
constexpr char locals_key = 0;     ///< In the registry: for each local, a function, its upvalue's number and its value.

constexpr const char* advice = "fixed once the script has loaded; keep state in traits";

int refuse_write(lua_State* state) {
    const char* key = lua_type(state, 2) == LUA_TSTRING ? lua_tostring(state, 2) : "a field";
    return luaL_error(state, "cannot set %s: globals and their tables are %s", key, advice);
}

int length_of_contents(lua_State* state) {
    push_contents(state, 1);
    lua_pushinteger(state, static_cast<lua_Integer>(lua_rawlen(state, -1)));
    return 1;
}

/// Calls a table's own `__index` with the frozen table, and not with the contents, which it could write to.
int index_as_original(lua_State* state) {
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_pushvalue(state, 1);
    hide_contents(state);
    lua_pushvalue(state, 2);
    lua_call(state, 2, 1);
    return 1;
}

/// Copies the fields of the table below the top of the stack into the one on top.
void copy_fields(lua_State* state) {
    for (lua_pushnil(state); lua_next(state, -3) != 0;) {
        lua_pushvalue(state, -2);
        lua_insert(state, -2);
        lua_rawset(state, -4);
    }
}

/// Finds every table and function that can be reached, and notes the functions' locals.
class Survey {
public:
    /// The root is on top of the stack, and is replaced by the list of what is found.
    explicit Survey(lua_State* state) : state_(state), list_(lua_gettop(state)) {
        lua_newtable(state);
        lua_insert(state, -2);
        add_top();
        lua_newtable(state);
        for (lua_Integer next = 1; next <= count_; ++next, lua_pop(state, 1)) {
            lua_rawgeti(state, list_, next) == LUA_TTABLE ? visit_table() : visit_function();
        }
        lua_rawsetp(state, LUA_REGISTRYINDEX, &locals_key);
    }

    [[nodiscard]] lua_Integer count() const { return count_; }

private:
    /// Pops the value.
    void add_top() {
        const bool can_hold =
            lua_istable(state_, -1) || (lua_isfunction(state_, -1) && lua_iscfunction(state_, -1) == 0);
        if (can_hold && seen_.insert(lua_topointer(state_, -1)).second) {
            lua_rawseti(state_, list_, ++count_);
        } else {
            lua_pop(state_, 1);
        }
    }

    void visit_table() {
        if (lua_getmetatable(state_, -1) != 0) {
            add_top();
        }
        for (lua_pushnil(state_); lua_next(state_, -2) != 0;) {
            add_top();
            lua_pushvalue(state_, -1);
            add_top();
        }
    }

    void visit_function() {
        const int function = lua_gettop(state_);
        const int locals = list_ + 1;
        for (int number = 1; lua_getupvalue(state_, function, number) != nullptr; ++number) {
            if (seen_.insert(lua_upvalueid(state_, function, number)).second) {
                lua_pushvalue(state_, function);
                lua_rawseti(state_, locals, ++local_fields_);
                lua_pushinteger(state_, number);
                lua_rawseti(state_, locals, ++local_fields_);
                lua_pushvalue(state_, -1);
                lua_rawseti(state_, locals, ++local_fields_);
            }
            add_top();
        }
    }

    lua_State* state_;
    int list_;
    lua_Integer count_ = 0;
    lua_Integer local_fields_ = 0;
    std::set<const void*> seen_;
};

/// With the metatable-to-be on top of the stack, has the contents fall back on its `__index`, and takes that over.
void redirect_index(lua_State* state, int contents) {
    if (lua_getfield(state, -1, "__index") != LUA_TNIL) {
        if (lua_isfunction(state, -1)) {
            lua_pushcclosure(state, index_as_original, 1);
        }
        lua_newtable(state);
        lua_insert(state, -2);
        lua_setfield(state, -2, "__index");
        lua_setmetatable(state, contents);
    } else {
        lua_pop(state, 1);
    }
    lua_pushvalue(state, contents);
    lua_setfield(state, -2, "__index");
}

/// Sets a field of the table below the top of the stack to the value on top, unless it has one. Pops the value.
void set_unless_present(lua_State* state, const char* name) {
    const bool is_missing = lua_getfield(state, -2, name) == LUA_TNIL;
    lua_pop(state, 1);
    is_missing ? lua_setfield(state, -2, name) : lua_pop(state, 1);
}

/// Pushes the metatable that will freeze the table on top of the stack. It keeps the table's own metamethods.
void push_freezing_metatable(lua_State* state) {
    const int table = lua_gettop(state);
    lua_newtable(state);
    copy_fields(state);
    const int contents = table + 1;
    const bool has_metatable = lua_getmetatable(state, table) != 0;
    if (!has_metatable) {
        lua_pushboolean(state, 0);
    }
    lua_newtable(state);
    if (has_metatable) {
        copy_fields(state);
    }
    lua_insert(state, -2);
    set_unless_present(state, "__metatable");
    lua_pushcfunction(state, length_of_contents);
    set_unless_present(state, "__len");
    lua_pushcfunction(state, refuse_write);
    lua_setfield(state, -2, "__newindex");
    redirect_index(state, contents);
    lua_insert(state, contents);
    lua_rawsetp(state, -2, &contents_key);
}

/// The table is on top of the stack.
void remove_fields(lua_State* state) {
    for (lua_pushnil(state); lua_next(state, -2) != 0;) {
        lua_pop(state, 1);
        lua_pushvalue(state, -1);
        lua_pushnil(state);
        lua_rawset(state, -4);
    }
}

bool are_same(lua_State* state, int first, int second) {
    const auto is_nan = [&](int index) {
        return lua_type(state, index) == LUA_TNUMBER && std::isnan(lua_tonumber(state, index));
    };
    return lua_isinteger(state, first) == lua_isinteger(state, second) &&
           (lua_rawequal(state, first, second) != 0 || (is_nan(first) && is_nan(second)));
}

}  // namespace

void freeze(lua_State* state) {
    const lua_Integer count = Survey(state).count();
    const int list = lua_gettop(state);
    // All are copied before any is emptied, since one may be another's metatable.
    lua_newtable(state);
    const int metatables = list + 1;
    for (lua_Integer place = 1; place <= count; ++place, lua_settop(state, metatables)) {
        if (lua_rawgeti(state, list, place) == LUA_TTABLE) {
            push_freezing_metatable(state);
            lua_rawseti(state, metatables, place);
        }
    }
    lua_newtable(state);
    const int originals = list + 2;
    for (lua_Integer place = 1; place <= count; ++place, lua_settop(state, originals)) {
        if (lua_rawgeti(state, list, place) == LUA_TTABLE) {
            remove_fields(state);
            lua_rawgeti(state, metatables, place);
            lua_setmetatable(state, -2);
            push_contents(state, -1);
            lua_insert(state, -2);
            lua_rawset(state, originals);
        }
    }
    lua_rawsetp(state, LUA_REGISTRYINDEX, &originals_key);
    lua_settop(state, list - 1);
}

void push_contents(lua_State* state, int index) {
    const int top = lua_gettop(state);
    const int table = lua_absindex(state, index);
    if (lua_getmetatable(state, table) == 0 || lua_rawgetp(state, -1, &contents_key) != LUA_TTABLE) {
        lua_pushvalue(state, table);
    }
    lua_copy(state, -1, top + 1);
    lua_settop(state, top + 1);
}

void hide_contents(lua_State* state) {
    const int top = lua_gettop(state);
    if (lua_rawgetp(state, LUA_REGISTRYINDEX, &originals_key) == LUA_TTABLE) {
        lua_pushvalue(state, top);
        if (lua_rawget(state, -2) == LUA_TTABLE) {
            lua_copy(state, -1, top);
        }
    }
    lua_settop(state, top);
}

std::optional<std::string> restore_locals(lua_State* state) {
    std::optional<std::string> error;
    const int top = lua_gettop(state);
    const bool has_any = lua_rawgetp(state, LUA_REGISTRYINDEX, &locals_key) == LUA_TTABLE;
    const int locals = top + 1;
    const int function = top + 2;
    for (lua_Integer place = 1; has_any && lua_rawgeti(state, locals, place) != LUA_TNIL; place += 3) {
        lua_rawgeti(state, locals, place + 1);
        const auto number = static_cast<int>(lua_tointeger(state, -1));
        const char* name = lua_getupvalue(state, function, number);
        lua_rawgeti(state, locals, place + 2);
        if (!are_same(state, -1, -2)) {
            lua_setupvalue(state, function, number);
            lua_Debug definition;
            lua_pushvalue(state, function);
            lua_getinfo(state, ">S", &definition);
            error = Sandbox::of(state).path + ":" + std::to_string(definition.linedefined) + ": cannot change " + name +
                    ": the file's locals are " + advice;
        }
        lua_settop(state, locals);
    }
    lua_settop(state, top);
    return error;
}

}  // namespace trowel::lua
