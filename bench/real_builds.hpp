#pragma once

#include "scenes/scenes.hpp"

#include <trowel/roblox/roblox.hpp>

namespace trowel::bench {

inline constexpr const char* no_real_builds = "set TROWEL_SHARED to the real builds";

/// None if the shared folder lacks it.
inline std::vector<Solid> read_build(const std::string& name) {
    const Result<Import> import = read_roblox(scenes::read_bytes(scenes::shared_folder() / "roblox/builds" / name));
    std::vector<Solid> solids;
    for (const Part& part : import ? import->parts : std::span<const Part>()) {
        solids.push_back(part.solid);
    }
    return solids;
}

}  // namespace trowel::bench
