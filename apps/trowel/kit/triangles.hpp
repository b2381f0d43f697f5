#pragma once

#include <trowel/world/obstacles.hpp>

namespace trowel::app {

/// Outward, and as long as twice the triangle's area.
[[nodiscard]] inline Vec3 area_normal_of(const Triangle& triangle) {
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// The coordinate at which a line along `axis` through the point crosses the triangle, if it does.
[[nodiscard]] inline std::optional<double> crossing_of(const Triangle& triangle, int axis, const Vec3& point) {
    const Vec3 normal = area_normal_of(triangle);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3 edge = triangle.at((corner + 1) % 3) - triangle.at(corner);
        if (normal[axis] == 0 || glm::cross(edge, point - triangle.at(corner))[axis] * normal[axis] < 0) {
            return std::nullopt;
        }
    }
    return point[axis] + glm::dot(triangle[0] - point, normal) / normal[axis];
}

}  // namespace trowel::app
