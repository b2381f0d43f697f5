#include "geometry/cluster_index.hpp"
#include "geometry/solid_index.hpp"

#include <trowel/world/scenery.hpp>

namespace trowel {
namespace {

/// A cluster's solids, measured from its origin as its tree is.
class ClusterSolids final : public SolidIndex {
public:
    explicit ClusterSolids(const Cluster& cluster) : cluster_(cluster) {}

    [[nodiscard]] const Tree& tree() const override { return ClusterIndex::of(cluster_).tree; }

    [[nodiscard]] Solid solid(std::uint32_t item, std::size_t /*index*/) const override {
        return moved(cluster_.solids()[item], -cluster_.origin());
    }

private:
    const Cluster& cluster_;
};

}  // namespace

void Scenery::set(std::uint64_t key, std::vector<Solid> solids) {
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
