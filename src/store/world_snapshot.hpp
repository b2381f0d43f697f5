#pragma once

#include <trowel/world/store.hpp>
#include <trowel/world/world.hpp>

#include <filesystem>

namespace trowel {

struct WorldSnapshot {
    World world;
    std::optional<GameRecord> game;  ///< Of the same commit. A world has none until a room has written to it.
};

/// As `read_world`.
[[nodiscard]] WorldSnapshot read_world_snapshot(const std::filesystem::path& path);

}  // namespace trowel
