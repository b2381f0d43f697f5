#pragma once

#include <trowel/rules/game.hpp>
#include <trowel/world/world.hpp>

#include <filesystem>

namespace trowel::scenes {

/// A baseplate with its top at 0, and on it brick houses under roofs 0.2 thick. A fifth of the bricks are turned.
[[nodiscard]] std::vector<Solid> town(std::size_t part_count);

/// A hollow square of walls, `side` bricks long and `side` high: 4 × side² bricks, a tenth of them turned.
[[nodiscard]] std::vector<Solid> castle(int side);

/// Each brick takes one of the six shapes, at random.
[[nodiscard]] std::vector<Solid> in_every_shape(std::vector<Solid> solids);

/// Two sets of turned bricks that touch all over, which boxes along the world's axes cannot tell from overlapping.
struct Snug {
    std::vector<Solid> fixed;
    std::vector<Solid> moving;
};

/// A layer of `side` by `side` tiles, flush on another that slopes.
[[nodiscard]] Snug tiled_slope(int side);
/// Columns of 16 bricks on the ground, which alternate as a chessboard's squares do, in `side` rows of `side`.
[[nodiscard]] Snug interleaved(int side);

/// With the pieces `floor` and `wall`, on cells of 4.
[[nodiscard]] Game grid_game();
/// Houses of 10 by 10 cells and 2 storeys along streets, with a floor and a wall in each cell. The origin is amid them.
[[nodiscard]] std::vector<Piece> estate(std::size_t piece_count);

/// As a saved world is put together, with ids from 1.
[[nodiscard]] World load(std::span<const Solid> solids, std::span<const Piece> pieces = {});

/// Adds the solids as parts in one transaction, and answers their ids.
std::vector<ObjectId> place(World& world, std::span<const Solid> solids);

[[nodiscard]] Bounds bounds_of_all(std::span<const Solid> solids);

/// Where nine tenths of the solids are, which leaves out a baseplate's empty reaches.
[[nodiscard]] Bounds built_up_part(std::vector<Solid> solids);
/// From viewers above and to one side, toward points in the bounds, so they meet roofs, walls and ground.
[[nodiscard]] std::vector<Ray> rays_toward(const Bounds& bounds, std::size_t count);

/// The folder of real builds that `TROWEL_SHARED` names, or else `../shared`. It may not exist.
[[nodiscard]] std::filesystem::path shared_folder();

[[nodiscard]] std::string read_bytes(const std::filesystem::path& path);

}  // namespace trowel::scenes
