#include "geometry/cluster_index.hpp"
#include "geometry/solid_index.hpp"

#include <trowel/world/scenery.hpp>

namespace trowel {
namespace {

/// A cluster's solids, measured from its origin as its tree is.
class ClusterSolids final : public SolidIndex {
public:
    explicit ClusterSolids(const Cluster& cluster) : cluster_(cluster) {}

    [[nodiscard]] const Tree& tree() const override { return cluster_.index().tree; }

    [[nodiscard]] Solid solid(std::uint32_t item, std::size_t /*index*/) const override {
        return moved(cluster_.solids()[item], -cluster_.origin());
    }

private:
    const Cluster& cluster_;
};

}  // namespace

std::optional<Hit> Scenery::cast_ray(const Ray& ray, double max_distance) const {
    const auto hit =
        trowel::cast_ray({ray.origin - solids_.origin(), ray.direction}, max_distance, ClusterSolids(solids_), {});
    if (!hit) {
        return std::nullopt;
    }
    const auto& [distance, normal] = hit->surface;
    return Hit{distance, ray.at(distance), normal, ObjectId::none, solids_.solids()[hit->item]};
}

std::optional<Contact> Scenery::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                      double max_distance) const {
    return trowel::sweep(mover, offset - solids_.origin(), direction, max_distance, ClusterSolids(solids_), {});
}

std::optional<double> Scenery::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                 const Vec3& direction) const {
    return trowel::distance_to_leave(mover, offset - solids_.origin(), direction, ClusterSolids(solids_), {});
}

void Scenery::add_surfaces(const Bounds& bounds, Surfaces& surfaces) const {
    const Bounds local{bounds.low - solids_.origin(), bounds.high - solids_.origin()};
    for (const std::uint32_t item : items_meeting(local, solids_.index().tree)) {
        surfaces.solids.push_back(solids_.solids()[item]);
    }
}

}  // namespace trowel
