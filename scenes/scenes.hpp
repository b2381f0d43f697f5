#pragma once

#include <trowel/world/world.hpp>

#include <filesystem>

namespace trowel::scenes {

/// A baseplate with its top at 0, and on it brick houses under roofs 0.2 thick. A fifth of the bricks are turned.
[[nodiscard]] std::vector<Solid> town(std::size_t part_count);

/// A hollow square of walls, `side` bricks long and `side` high: 4 × side² bricks, a tenth of them turned.
[[nodiscard]] std::vector<Solid> castle(int side);

/// Adds the solids as parts in one transaction, and answers their ids.
std::vector<ObjectId> place(World& world, std::span<const Solid> solids);

[[nodiscard]] Bounds bounds_of_all(std::span<const Solid> solids);

/// The folder of real builds that `TROWEL_SHARED` names, or else `../shared`. It may not exist.
[[nodiscard]] std::filesystem::path shared_folder();

[[nodiscard]] std::string read_bytes(const std::filesystem::path& path);

}  // namespace trowel::scenes
