#pragma once

#include <trowel/geometry/math.hpp>

namespace trowel {

/// Of x, y and z, as 0, 1 and 2, the one along which the vector is longest. Ties go to y, and then to x.
[[nodiscard]] inline int longest_axis(const Vec3& vector) {
    const Vec3 lengths = glm::abs(vector);
    if (lengths.y >= lengths.x && lengths.y >= lengths.z) {
        return 1;
    }
    return lengths.x >= lengths.z ? 0 : 2;
}

/// Of the columns of `axes` and their opposites, the one that points most nearly along `direction`.
[[nodiscard]] inline Vec3 nearest_axis(const Mat3& axes, const Vec3& direction) {
    const Vec3& axis = axes[longest_axis(direction * axes)];
    return glm::dot(axis, direction) < 0 ? Vec3{0} - axis : axis;
}

}  // namespace trowel
