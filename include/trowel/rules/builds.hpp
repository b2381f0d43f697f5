#pragma once

#include <trowel/rules/game.hpp>
#include <trowel/rules/motion.hpp>
#include <trowel/world/world.hpp>

// Copies of objects, and what is done to them on their way to a `PlaceBuild`.
namespace trowel {

/// Copies objects, and the pieces that they carry, in ascending order of id and without their traits. `invalid` if
/// there are none or too many, or one does not stand. A named or nested group comes along only if all of it is copied.
[[nodiscard]] Result<Build> copy_of(const World& world, std::vector<ObjectId> ids);

/// Notes in each object of `copy_of(world, ids)` which object it is a copy of, so that placing it passes on the traits
/// that the game marks as `copied`. Returns their present values. In a game with no such traits it does nothing.
CopiedTraits remember_sources(Build& build, std::vector<ObjectId> ids, const World& world, const Game& game);

[[nodiscard]] bool has_pieces(const Build& build);
/// The bounds of a build's parts, and of the slots that its pieces take. A lattice knows no colliders, so here and
/// below a free piece counts as a small box on its position. rules/free_pieces.hpp has forms that take a `Grid`.
[[nodiscard]] Bounds bounds_of(const Build& build, const Lattice& lattice);

/// The middle of the bottom of a build's bounds.
[[nodiscard]] Vec3 base_of(const Build& build, const Lattice& lattice);
/// What a build would collide as. The build must not be empty, and none of it may be stored.
[[nodiscard]] Cluster cluster_of(const Build& build, const World& world);

/// A build's middle. With pieces, a nearby point about which quarter turns keep them on the grid without drift.
[[nodiscard]] Vec3 pivot_of(const Build& build, const Lattice& lattice);
/// The plane through a build's middle. With pieces, the nearest plane that keeps them on the grid.
[[nodiscard]] MirrorPlane middle_plane(const Build& build, int axis, const Lattice& lattice);
/// How far a build moves along a world axis to stand beside itself, with a gap. With pieces that is whole cells.
[[nodiscard]] Vec3 step_beside(const Build& build, const Vec3& direction, double gap, const Lattice& lattice);

[[nodiscard]] Result<Build> moved(Build build, const Motion& motion, const Lattice& lattice);
[[nodiscard]] Result<Build> mirrored(Build build, const MirrorPlane& plane, const Grid& grid);
/// `count` copies, each one `step` on from the last, and each with groups of its own. The original is not among them.
[[nodiscard]] Result<Build> repeated(Build build, const Motion& step, int count, const Lattice& lattice);

}  // namespace trowel
