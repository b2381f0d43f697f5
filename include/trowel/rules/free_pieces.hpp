#pragma once

#include <trowel/rules/builds.hpp>

// What free pieces rest on. It is worked out from the geometry whenever it is asked for, and is never saved.
namespace trowel {

/// The object that a free piece rests on; none for the ground, for scenery, and for any other object. Of several, it is
/// the one under the piece's middle, or else the oldest.
[[nodiscard]] ObjectId resting_on(const World& world, ObjectId piece);

/// The ids, with those of the pieces that would be carried with them, in ascending order. Its work is bounded, so it
/// may leave some out where there are more than one command could move.
[[nodiscard]] std::vector<ObjectId> with_carried(const World& world, std::vector<ObjectId> ids);

// The measures of rules/builds.hpp, given the palette too. A free piece then counts by its collider.

[[nodiscard]] Bounds bounds_of(const Build& build, const Grid& grid);
[[nodiscard]] Vec3 base_of(const Build& build, const Grid& grid);
[[nodiscard]] Vec3 pivot_of(const Build& build, const Grid& grid);
[[nodiscard]] MirrorPlane middle_plane(const Build& build, int axis, const Grid& grid);
[[nodiscard]] Vec3 step_beside(const Build& build, const Vec3& direction, double gap, const Grid& grid);

}  // namespace trowel
