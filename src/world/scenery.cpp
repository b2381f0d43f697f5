#include "geometry/cluster_index.hpp"
#include "geometry/preconditions.hpp"

#include <trowel/world/part.hpp>
#include <trowel/world/scenery.hpp>

#include <algorithm>

namespace trowel {

void Scenery::set(std::uint64_t key, std::vector<Solid> solids) {
    require_argument(
        std::ranges::none_of(solids, [](const Solid& solid) { return find_flaw(Part{solid}).has_value(); }),
        "Each solid of scenery must be within the limits of a part");
    if (solids.empty()) {
        sets_.erase(key);
    } else {
        sets_.insert_or_assign(key, Cluster(std::move(solids)));
    }
}

std::optional<Hit> Scenery::cast_ray(const Ray& ray, double max_distance) const {
    std::optional<Hit> nearest;
    for (const auto& [key, set] : sets_) {
        const Ray local{ray.origin - set.origin(), ray.direction};
        if (const auto hit = trowel::cast_ray(local, max_distance, ClusterSolids(set), {})) {
            max_distance = hit->surface.distance;
            nearest = {max_distance, ray.at(max_distance), hit->surface.normal, ObjectId::none,
                       set.solids()[hit->item]};
        }
    }
    return nearest;
}

std::optional<Contact> Scenery::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                      double max_distance) const {
    std::optional<Contact> first;
    for (const auto& [key, set] : sets_) {
        if (const auto contact =
                trowel::sweep(mover, offset - set.origin(), direction, max_distance, ClusterSolids(set), {})) {
            if (contact->overlapping) {
                return contact;
            }
            max_distance = contact->distance;
            first = contact;
        }
    }
    return first;
}

std::optional<double> Scenery::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                 const Vec3& direction) const {
    for (const auto& [key, set] : sets_) {
        if (const auto distance =
                trowel::distance_to_leave(mover, offset - set.origin(), direction, ClusterSolids(set), {})) {
            return distance;
        }
    }
    return std::nullopt;
}

void Scenery::add_surfaces(const Bounds& bounds, Surfaces& surfaces) const {
    for (const auto& [key, set] : sets_) {
        const Bounds local{bounds.low - set.origin(), bounds.high - set.origin()};
        for (const std::uint32_t item : items_meeting(local, ClusterIndex::of(set).tree)) {
            surfaces.solids.push_back(set.solids()[item]);
        }
    }
}

}  // namespace trowel
