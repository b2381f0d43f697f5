#include "geometry/convex.hpp"

#include <trowel/geometry/solid.hpp>

namespace trowel {

Vec3 filled_size(const Solid& solid) {
    return Convex(solid).half * 2.0;
}

Bounds bounds_of(const Solid& solid) {
    if (solid.shape == Shape::block && solid.rotation == Rotation()) {
        return {solid.position - solid.size * 0.5, solid.position + solid.size * 0.5};
    }
    const Convex convex(solid);
    const Mat3 world_axes = glm::transpose(solid.rotation.matrix());
    const Interval x = convex.project(world_axes[0]);
    const Interval y = convex.project(world_axes[1]);
    const Interval z = convex.project(world_axes[2]);
    return {solid.position + Vec3{x.low, y.low, z.low}, solid.position + Vec3{x.high, y.high, z.high}};
}

double reach_of(const Solid& solid, const Vec3& direction) {
    return glm::dot(solid.position, direction) + Convex(solid).project(direction * solid.rotation.matrix()).high;
}

}  // namespace trowel
