#pragma once

#include <trowel/rules/free_pieces.hpp>

namespace trowel {

/// As `copy_of`, without the pieces that the objects carry.
[[nodiscard]] Result<Build> objects_of(const World& world, std::vector<ObjectId> ids);

/// Whether the build has to move by whole cells.
[[nodiscard]] bool has_grid_pieces(const Build& build);

/// The bounds of a grid piece's slots, or of a free piece's collider.
[[nodiscard]] Bounds bounds_of_piece(const Piece& piece, const Grid& grid);

}  // namespace trowel
