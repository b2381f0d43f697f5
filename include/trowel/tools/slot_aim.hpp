#pragma once

#include <trowel/rules/game.hpp>

namespace trowel {

/// Where a piece goes for what a ray met. It does not check whether the piece may stand there.
///
/// - An inside piece goes in the cell beside the face.
/// - A floor goes on the nearest level plane, so on a wall's top it is a roof.
/// - A wall goes on the nearest edge, or on a wall's top it stacks. Odd `turns` make it face the other way.
/// - A grounded piece goes at the ground's level, unless it is aimed at the top of something higher. Any other rises a
///   level if a hill would bury it.
/// - A free piece goes where `aim_free_piece` says.
///
/// An even footprint keeps its middle as it turns.
[[nodiscard]] Placement aim_piece(const Game& game, const World& world, const PieceKind& kind, const Hit& hit,
                                  int turns);

/// The most pieces along either side of a run.
inline constexpr int max_run_side = 64;

/// The placements that a drag from `start` to `end` lays: for a floor a rectangle, for a wall a line along the longer
/// axis, and for any other piece only `first`. All are on the level of `first`.
[[nodiscard]] std::vector<Placement> lay_run(const Lattice& lattice, const Form& form, const Placement& first,
                                             const Vec3& start, const Vec3& end);

}  // namespace trowel
