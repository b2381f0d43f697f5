#include "geometry/solid_index.hpp"

namespace trowel {

std::optional<ItemHit> SolidIndex::cast_onto_item(std::uint32_t item, const Ray& ray, double max_distance) const {
    std::optional<ItemHit> nearest;
    for (std::size_t index = solid_count(item); index-- > 0;) {
        if (const auto hit = cast_ray(ray, nearest ? nearest->surface.distance : max_distance, solid(item, index))) {
            nearest = {*hit, item, index};
        }
    }
    return nearest;
}

Bounds SolidIndex::bounds(std::uint32_t item) const {
    Bounds all;
    for (std::size_t index = solid_count(item); index-- > 0;) {
        all.include(bounds_of(solid(item, index)));
    }
    return all;
}

}  // namespace trowel
