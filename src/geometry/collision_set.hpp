#pragma once

#include "geometry/convex.hpp"

namespace trowel {

/// `touch_tolerance`, plus enough that a depth of exactly 0.001 still touches after rounding.
inline constexpr double overlap_depth = touch_tolerance + 1e-9;

/// The displacements of a mover at which it meets an obstacle (their Minkowski difference), in the obstacle's frame.
/// The set is convex. They meet now if it holds the origin, and a sweep is a ray cast against it.
struct CollisionSet {
    Convex mover;
    Convex obstacle;
    Mat3 mover_axes;
    Vec3 mover_center;

    [[nodiscard]] bool is_curved() const { return mover.is_round() || obstacle.is_round(); }

    [[nodiscard]] Interval project(const Vec3& axis) const {
        const Interval fixed = obstacle.project(axis);
        const Interval moving = mover.project(axis * mover_axes);
        const double center = glm::dot(axis, mover_center);
        return {fixed.low - moving.high - center, fixed.high - moving.low - center};
    }

    [[nodiscard]] Vec3 support(const Vec3& direction) const {
        return obstacle.support(direction) - mover_axes * mover.support(-direction * mover_axes) - mover_center;
    }

    [[nodiscard]] Vec3 interior() const { return obstacle.interior() - mover_axes * mover.interior() - mover_center; }
};

}  // namespace trowel
