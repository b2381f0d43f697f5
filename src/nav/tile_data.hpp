#pragma once

#include "nav/recast.hpp"
#include "nav/tile_grid.hpp"

namespace trowel {

/// Packs a mesh for Detour, with its low corner there in the world.
[[nodiscard]] Tile tile_of(const TileMesh& mesh, const TileGrid& grid, const TileKey& key, const Vec3& corner);

}  // namespace trowel
