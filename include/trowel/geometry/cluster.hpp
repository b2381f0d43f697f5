#pragma once

#include <trowel/geometry/solid.hpp>

#include <memory>
#include <span>
#include <vector>

namespace trowel {

struct ClusterIndex;

/// Solids that move as one. They are indexed once, and queries then take an offset, so moving them costs nothing.
class Cluster {
public:
    /// Throws `std::invalid_argument` if there are no solids, or one is not finite.
    explicit Cluster(std::vector<Solid> solids);

    [[nodiscard]] std::span<const Solid> solids() const { return solids_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// The greatest `dot(direction, point)` over the cluster's points, for a unit `direction`.
    [[nodiscard]] double reach(const Vec3& direction) const;

    [[nodiscard]] const Vec3& origin() const { return solids_.front().position; }

private:
    friend struct ClusterIndex;

    std::vector<Solid> solids_;
    Bounds bounds_;
    std::shared_ptr<const ClusterIndex> index_;
};

}  // namespace trowel
