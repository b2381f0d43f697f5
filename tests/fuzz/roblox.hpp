#pragma once

#include "fuzzing.hpp"

#include <trowel/roblox/roblox.hpp>
#include <trowel/rules/judge.hpp>

namespace trowel::test {

/// Whatever a reader lets through, a world must accept, and it must come back from a file of the same form.
inline void try_roblox_file(std::string_view file) {
    const Result<Import> import = read_roblox(file, {.from = "all"});
    if (!import || import->parts.empty()) {
        return;
    }
    World world;
    require(static_cast<bool>(execute({}, world, Actor::game(), PlaceParts{import->parts})));
    const Export written = write_roblox(Build(import->parts.begin(), import->parts.end()), {}, import->form);
    const Result<Import> again = read_roblox(written.content);
    require(again && again->parts.size() == import->parts.size());
}

}  // namespace trowel::test
