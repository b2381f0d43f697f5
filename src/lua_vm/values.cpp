#include "lua_vm/values.hpp"

#include "lua_vm/freezing.hpp"
#include "lua_vm/sandbox.hpp"

#include <utility>

namespace trowel::lua {
namespace {

/// The host looks through an object's names for each one that it adds.
constexpr std::size_t most_named_fields = 1000;
constexpr std::size_t most_encoded_bytes = std::size_t{4} << 20U;

void put_nested(lua_State* state, int index, Encoder& encoder, int depth);

/// The table is on top of the stack, and is not frozen.
void put_table(lua_State* state, Encoder& encoder, int depth) {
    std::size_t count = 0;
    std::size_t names = 0;
    lua_Integer highest = 0;
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
        const lua_Integer place = lua_isinteger(state, -2) != 0 ? lua_tointeger(state, -2) : 0;
        ++count;
        names += lua_type(state, -2) == LUA_TSTRING ? 1U : 0U;
        highest = place > 0 ? std::max(highest, place) : LUA_MAXINTEGER;
    }
    Sandbox::of(state).spend(static_cast<std::int64_t>(count));
    if (std::cmp_equal(highest, count)) {
        encoder.put(Tag::list).put_count(count);
        for (lua_Integer place = 1; place <= highest; ++place, lua_pop(state, 1)) {
            lua_rawgeti(state, -1, place);
            put_nested(state, -1, encoder, depth + 1);
        }
        return;
    }
    if (names != count || names > most_named_fields) {
        luaL_error(state, "a table must be a list with no gaps, or have up to 1000 fields with names");
    }
    encoder.put(Tag::table).put_count(count);
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
        put_nested(state, -1, encoder.put_text(text_at(state, -2)), depth + 1);
    }
}

void put_nested(lua_State* state, int index, Encoder& encoder, int depth) {
    if (depth > max_value_depth || encoder.bytes.size() > most_encoded_bytes) {
        luaL_error(state, "a table is too large, is nested too deeply, or holds itself");
    }
    switch (lua_type(state, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        encoder.put(Tag::nil);
        break;
    case LUA_TBOOLEAN:
        encoder.put(lua_toboolean(state, index) != 0 ? Tag::yes : Tag::no);
        break;
    case LUA_TNUMBER:
        lua_isinteger(state, index) != 0 ? encoder.put(Tag::integer).put<std::int64_t>(lua_tointeger(state, index))
                                         : encoder.put(Tag::number).put<double>(lua_tonumber(state, index));
        break;
    case LUA_TSTRING:
        encoder.put(Tag::text).put_text(text_at(state, index));
        break;
    case LUA_TTABLE:
        luaL_checkstack(state, 4, nullptr);
        push_contents(state, index);
        put_table(state, encoder, depth);
        lua_pop(state, 1);
        break;
    default:
        luaL_error(state, "an operation cannot be given a %s", luaL_typename(state, index));
    }
}

void push_table(lua_State* state, Decoder& decoder, bool is_list) {
    const auto count = static_cast<int>(decoder.take_count());
    luaL_checkstack(state, 3, nullptr);
    lua_createtable(state, is_list ? count : 0, is_list ? 0 : count);
    for (int place = 1; place <= count; ++place) {
        if (!is_list) {
            push_text(state, decoder.take_text());
        }
        push_value(state, decoder);
        is_list ? lua_rawseti(state, -2, place) : lua_rawset(state, -3);
    }
}

}  // namespace

std::string_view text_at(lua_State* state, int index) {
    std::size_t length = 0;
    const char* letters = luaL_checklstring(state, index, &length);
    return {letters, length};
}

void push_text(lua_State* state, std::string_view text) {
    lua_pushlstring(state, text.data(), text.size());
}

void push_value(lua_State* state, Decoder& decoder) {
    switch (const auto tag = decoder.take<Tag>()) {
    case Tag::no:
    case Tag::yes:
        lua_pushboolean(state, tag == Tag::yes ? 1 : 0);
        break;
    case Tag::integer:
        lua_pushinteger(state, decoder.take<std::int64_t>());
        break;
    case Tag::number:
        lua_pushnumber(state, decoder.take<double>());
        break;
    case Tag::text:
        push_text(state, decoder.take_text());
        break;
    case Tag::list:
    case Tag::table:
        push_table(state, decoder, tag == Tag::list);
        break;
    default:
        lua_pushnil(state);
        break;
    }
}

void put_value(lua_State* state, int index, Encoder& encoder) {
    put_nested(state, index, encoder, 0);
}

}  // namespace trowel::lua
