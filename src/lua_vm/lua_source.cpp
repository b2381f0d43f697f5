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
#define strcoll strcmp

namespace trowel::lua {

#include <lapi.c>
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
#include <lstring.c>
#include <ltable.c>
#include <ltm.c>
#include <lundump.c>
#include <lvm.c>
#include <lzio.c>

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
