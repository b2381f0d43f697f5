// Lua's own source, unchanged, as one unit. The libraries for files, the system, modules, coroutines and debugging are
// left out. The macros here make it give the same results everywhere, and count its loops.

// NOLINTBEGIN
#define LUA_CORE
#define LUA_LIB
#define lvm_c

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// clang-format off
#include "lua_vm/lua_api.hpp"
#include "lua_vm/portable_math.hpp"

// Otherwise the order of `pairs`, and of equal items after a sort, would differ from run to run.
#define luai_makeseed(L) 0U
#define l_randomizePivot() (~0U)
#define luai_numpow(L, base, exponent) ((void)L, portable::pow(base, exponent))

// One instruction may compare long texts. Short ones count for nothing, since how often they are compared varies.
#define strcoll(left, right) (note_instruction_work(1 + strlen(left) / 16), strcmp(left, right))

namespace trowel::lua {

#include <lcode.c>
#include <lctype.c>
#include <ldebug.c>
#include <ldo.c>
#include <ldump.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lparser.c>
#include <lstate.c>
#define memcmp(left, right, size) (note_instruction_work((size) / 64), memcmp(left, right, size))
#include <lstring.c>
#undef memcmp
#include <ltable.c>
#include <ltm.c>
#include <lundump.c>
#include <lzio.c>

// One instruction may also read a long text as a number, or copy all of a call's arguments.
#define luaO_str2num(text, result) (note_instruction_work(strlen(text) / 2), luaO_str2num(text, result))
#define luaT_getvarargs(L, call, to, wanted) \
    (note_instruction_work(cast_sizet((call)->u.l.nextraargs) / 2), luaT_getvarargs(L, call, to, wanted))
// To find a table's first key, `next` may pass over every place of a table that has been emptied.
#define luaH_next(L, table, key) \
    (note_instruction_work(ttisnil(s2v(key)) ? (luaH_realasize(table) + cast_sizet(sizenode(table))) / 8 : 0), \
     luaH_next(L, table, key))
#include <lapi.c>
#include <lvm.c>

#include <lauxlib.c>
#include <lbaselib.c>
#include <lmathlib.c>
#include <lutf8lib.c>

// Each loop of the table library reads an element with this.
#define lua_geti(L, table, index) (spend_library_step(), lua_geti(L, table, index))
#include <ltablib.c>
#undef lua_geti

// Each step of matching a pattern tests its depth with this, and backtracking can take more steps than there are years.
#undef l_unlikely
#define l_unlikely(condition) (spend_library_step(), (condition))
#include <lstrlib.c>

const size_t text_overhead = sizelstring(0);

}  // namespace trowel::lua
// clang-format on
// NOLINTEND
