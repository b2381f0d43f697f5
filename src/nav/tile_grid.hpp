#pragma once

#include <trowel/world/walker.hpp>

namespace trowel {

/// A tile's column and row. Tile zero has its low corner at the origin.
using TileKey = std::pair<int, int>;

struct Tile {
    std::vector<unsigned char> data{};  ///< As Detour reads it; empty if nothing there can be walked on.
    int polygon_count = 0;
    int portal_count = 0;  ///< The edges of its polygons that lie along its sides.
    std::vector<Triangle> surface{};
};

/// The tiles and the cells in which Recast sees the world, for one character.
struct TileGrid {
    static constexpr int tile_cells = 96;
    /// How high a tile reaches above its ground, in cells: over 600 characters' heights. Recast counts in 16 bits.
    static constexpr int tile_height_cells = 60'000;

    explicit TileGrid(const CharacterSettings& character);

    CharacterSettings character_settings;
    double cell_size;
    double cell_height;
    // In cells.
    int headroom;
    int climb;
    int radius;

    [[nodiscard]] double tile_size() const { return tile_cells * cell_size; }
    /// How far beyond its edge an object still shapes a tile.
    [[nodiscard]] int border_cells() const { return radius + 3; }
    [[nodiscard]] double border() const { return border_cells() * cell_size; }
    /// Across a tile with its borders.
    [[nodiscard]] int side_cells() const { return tile_cells + 2 * border_cells(); }
    [[nodiscard]] TileKey tile_at(const Vec3& point) const;
};

}  // namespace trowel
