#pragma once

#include "geometry/collision_set.hpp"

// A ball or a cylinder gives a collision set endlessly many face normals. These search for the one that matters, and
// every answer rests on a true supporting plane, so running out of steps errs on the side of keeping shapes apart.
namespace trowel {

/// Whether the ray from the origin along `direction` goes deeper than `overlap_depth` into the set.
[[nodiscard]] bool ray_goes_deep(const CollisionSet& set, const Vec3& direction);

/// Whether the origin lies deeper than `overlap_depth` in the set.
[[nodiscard]] bool origin_lies_deep(const CollisionSet& set);

struct Exit {
    double distance = 0;
    Vec3 normal{0};  ///< Of the set there; of any length.
};

/// Where the line along `direction` leaves the set. It crosses the set, and is known to have left by `at_most`.
[[nodiscard]] Exit line_exit(const CollisionSet& set, const Vec3& direction, const Exit& at_most);

}  // namespace trowel
