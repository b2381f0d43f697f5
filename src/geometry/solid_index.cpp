#include "geometry/solid_index.hpp"

#include "geometry/convex.hpp"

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

bool overlaps(const Solid& first, const Solid& second, WorkMeter& meter) {
    // Round shapes are searched for their contact, where flat ones need only a few axes.
    constexpr std::uint64_t steps_if_flat = 8;
    constexpr std::uint64_t steps_if_round = 48;
    const bool is_round = Convex(first).is_round() || Convex(second).is_round();
    return meter.spend(is_round ? steps_if_round : steps_if_flat) && overlaps(first, second);
}

}  // namespace trowel
