#pragma once

#include "geometry/lanes.hpp"
#include "geometry/tree.hpp"

// Arithmetic on a node's eight boxes that several searches share.
namespace trowel {

/// Covers the few roundings between a box's floats and a distance worked out from them.
inline constexpr float rounding_allowance = 1 + 0x1p-21F;

/// The distance along a direction for each unit gained on one axis. It is finite, so that no product is NaN.
[[nodiscard]] inline float pace_of(double component) {
    constexpr double slowest = 1e-20;
    return static_cast<float>(1 / (std::abs(component) < slowest ? slowest : component));
}

/// The greatest `dot(direction, point)` in each of the node's boxes.
[[nodiscard]] inline Lanes reach_of(const Node& node, const glm::vec3& direction) {
    const auto along = [&](std::size_t axis, float component) {
        return Lanes(component > 0 ? node.high[axis] : node.low[axis]) * Lanes(component);
    };
    return along(0, direction.x) + along(1, direction.y) + along(2, direction.z);
}

/// The most by which `reach_of` can be wrong for a node of this tree.
[[nodiscard]] inline double reach_error(const Tree& tree, const Vec3& direction) {
    const Box box = tree.box(Tree::top);
    return glm::dot(Vec3(glm::max(glm::abs(box.low), glm::abs(box.high))), glm::abs(direction)) * 4 * float_rounding;
}

}  // namespace trowel
