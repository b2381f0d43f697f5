#pragma once

#include <trowel/rules/game.hpp>

// How a piece meets the ground.
namespace trowel {

/// Whether the piece is a grid piece that is lifted onto the ground.
[[nodiscard]] bool is_grounded(const World& world, const Piece& piece);

/// The placement, at the level that the ground under it is in. Where there is no ground it is unchanged.
[[nodiscard]] Placement at_ground_level(const World& world, const Form& form, Placement placement);

/// The piece at a placement, with the palette's present form. If it is grounded and the ground is at its level or
/// higher, it is lifted onto the ground, and takes that level.
[[nodiscard]] Piece put_down(const World& world, Piece piece, const Placement& placement);

/// Whether ground whose normal has this upward part is too steep for a grounded piece.
[[nodiscard]] bool is_too_steep(const Game& game, double upright);

/// Whether more of its height is under the ground than the game allows.
[[nodiscard]] bool is_buried(const Game& game, const World& world, const Piece& piece);

/// `blocked` if the ground buries the piece, or if it is grounded and the ground is missing, too steep or at another
/// level. The ground is read under the middle of each of its cells or edges.
[[nodiscard]] std::optional<Refusal> check_ground(const Game& game, const World& world, const Piece& piece);

}  // namespace trowel
