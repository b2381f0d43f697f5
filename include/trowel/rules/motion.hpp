#pragma once

#include <trowel/rules/refusal.hpp>
#include <trowel/world/grid.hpp>
#include <trowel/world/object.hpp>

namespace trowel {

/// A turn about a pivot, and then a shift.
struct Motion {
    Rotation rotation{};
    Vec3 pivot{0};
    Vec3 offset{0};

    /// A turn anticlockwise as seen from the tip of `axis`; `invalid` if the axis is zero, or a number is not finite.
    [[nodiscard]] static Result<Motion> turning(const Vec3& axis, double degrees, const Vec3& pivot);

    [[nodiscard]] Vec3 apply(const Vec3& point) const {
        return rotation == Rotation() ? point + offset : pivot + rotation.matrix() * (point - pivot) + offset;
    }

    bool operator==(const Motion&) const = default;
};

/// The object after a motion. A piece turns only about the vertical, and a grid piece must end up on the grid.
[[nodiscard]] Result<Object> moved(Object object, const Motion& motion, const Lattice& lattice);

/// A plane that is square to one of the world's axes.
struct MirrorPlane {
    int axis = 0;  ///< 0, 1 or 2, for x, y or z.
    double position = 0;
};

}  // namespace trowel
