#include "geometry/box_lanes.hpp"
#include "geometry/cluster_index.hpp"
#include "geometry/preconditions.hpp"
#include "geometry/solid_index.hpp"
#include "geometry/tree_search.hpp"

#include <trowel/geometry/cluster.hpp>

#include <cassert>

namespace trowel {
namespace {

class FurthestPoint {
public:
    FurthestPoint(const Cluster& cluster, const Vec3& direction)
        : cluster_(cluster),
          direction_(direction),
          bias_(glm::dot(cluster.origin(), direction) + reach_error(ClusterIndex::of(cluster).tree, direction) -
                tie_tolerance) {}

    /// A key is a box's reach, negated so that the furthest comes first.
    [[nodiscard]] Ranking rank(std::uint32_t /*index*/, const Node& node, float /*key*/) const {
        const Lanes keys = Lanes(0) - reach_of(node, direction_);
        return {keys, at_most(keys, Lanes(limit()))};
    }

    [[nodiscard]] float limit() const { return float_above(bias_ - reach_); }
    void visit(std::uint32_t item) { reach_ = std::max(reach_, reach_of(cluster_.solids()[item], direction_)); }
    [[nodiscard]] double reach() const { return reach_; }

private:
    const Cluster& cluster_;
    Vec3 direction_;
    double bias_;
    double reach_ = -Box::far_away;
};

}  // namespace

Cluster::Cluster(std::vector<Solid> solids) : solids_(std::move(solids)) {
    require_argument(!solids_.empty(), "A cluster needs at least one solid");
    std::vector<TreeItem> items;
    items.reserve(solids_.size());
    for (const Solid& solid : solids_) {
        require_argument(is_finite(solid.position) && is_finite(solid.size), "A cluster's solids must be finite");
        const Bounds bounds = bounds_of(solid);
        bounds_.include(bounds);
        const auto item = static_cast<std::uint32_t>(items.size());
        items.push_back({Box::around({bounds.low - origin(), bounds.high - origin()}), item});
    }
    index_ = std::make_shared<const ClusterIndex>(
        ClusterIndex{Tree(std::move(items), Tree::Build::quick), frames_of(solids_, origin())});
}

double Cluster::reach(const Vec3& direction) const {
    assert(is_unit(direction));
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[(axis + 1) % 3] == 0 && direction[(axis + 2) % 3] == 0) {
            return direction[axis] > 0 ? bounds_.high[axis] : -bounds_.low[axis];
        }
    }
    FurthestPoint query(*this, direction);
    search(index_->tree, Hidden(), query);
    return query.reach();
}

}  // namespace trowel
