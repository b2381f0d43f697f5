#pragma once

// Lua is compiled as C++, so that its errors run destructors, and in a namespace, so that it cannot clash with a game's
// own copy. Its system headers therefore come first.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
// NOLINTEND(modernize-deprecated-headers)

namespace trowel::lua {

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

/// The bytes that Lua allocates for a text besides its letters. It differs between platforms.
extern const size_t text_overhead;

/// Counts one step of a loop within Lua's own library against the running script, and raises an error past its budget.
void spend_library_step();

/// Counts work that one instruction does, where no error may be raised. The script's next count then finds it.
void note_instruction_work(size_t instructions);

}  // namespace trowel::lua
