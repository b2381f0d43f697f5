#pragma once

#include <trowel/world/obstacles.hpp>

namespace trowel {

/// How far along the ray it crosses a height; nothing if it does not within `length`.
[[nodiscard]] inline std::optional<double> distance_to_height(const Ray& ray, double height, double length) {
    const double distance = (height - ray.origin.y) / ray.direction.y;
    return distance > 0 && distance < length ? std::optional(distance) : std::nullopt;
}

/// What a ray met, or the sea's surface if it came down through that first. An object under the water can still be hit.
[[nodiscard]] inline std::optional<Hit> stopped_by_sea(const std::optional<Hit>& hit, const Ray& ray, double length,
                                                       const std::optional<double>& sea_level) {
    if (!sea_level || ray.direction.y >= 0 || (hit && hit->object != ObjectId::none)) {
        return hit;
    }
    const std::optional<double> distance = distance_to_height(ray, *sea_level, hit ? hit->distance : length);
    if (!distance) {
        return hit;
    }
    const Vec3 point = ray.at(*distance);
    return Hit{*distance, {point.x, *sea_level, point.z}};
}

}  // namespace trowel
