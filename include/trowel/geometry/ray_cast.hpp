#pragma once

#include <trowel/geometry/solid.hpp>

#include <optional>

namespace trowel {

struct SurfaceHit {
    double distance = 0;
    Vec3 normal = up;  ///< The surface's outward normal, of unit length.
};

/// Where the ray enters the solid. A ray that starts inside passes out without a hit.
[[nodiscard]] std::optional<SurfaceHit> cast_ray(const Ray& ray, double max_distance, const Solid& solid);

}  // namespace trowel
