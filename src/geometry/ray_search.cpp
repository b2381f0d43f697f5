#include "geometry/box_lanes.hpp"
#include "geometry/solid_index.hpp"
#include "geometry/tree_search.hpp"

namespace trowel {
namespace {

/// A ray is a box of no size on the move.
struct Point {
    [[nodiscard]] static Lanes side(unsigned /*index*/) { return Lanes(0); }
};

class ClosestHit {
public:
    ClosestHit(const Ray& ray, double max_distance, const SolidIndex& index)
        : slabs_(ray.direction, Box::around({ray.origin, ray.origin})), ray_(ray), index_(index) {
        shorten_to(max_distance);
    }

    /// A key is where the ray enters a box.
    [[nodiscard]] Ranking rank(std::uint32_t /*index*/, const Node& node, float /*key*/) const {
        const auto [enter, exit] = slabs_.meet(Point(), node);
        return {enter, at_most(max(enter, Lanes(0)), min(exit * Lanes(rounding_allowance), Lanes(limit_)))};
    }

    [[nodiscard]] float limit() const { return limit_; }

    void visit(std::uint32_t item) {
        const auto hit = index_.cast_onto_item(item, ray_, max_distance_);
        // A tie, as on a ridge of the ground, must not go by the tree's order.
        if (hit && (!hit_ || hit->surface.distance < max_distance_ || item > hit_->item)) {
            hit_ = hit;
            shorten_to(hit->surface.distance);
        }
    }

    [[nodiscard]] const std::optional<ItemHit>& hit() const { return hit_; }

private:
    void shorten_to(double distance) {
        max_distance_ = distance;
        limit_ = float_above(std::min<double>(distance, Box::far_away)) * rounding_allowance;
    }

    Slabs slabs_;
    Ray ray_;
    const SolidIndex& index_;
    double max_distance_ = 0;
    float limit_ = 0;
    std::optional<ItemHit> hit_;
};

}  // namespace

std::optional<ItemHit> cast_ray(const Ray& ray, double max_distance, const SolidIndex& index, const Hidden& hidden) {
    ClosestHit query(ray, max_distance, index);
    search(index.tree(), hidden, query);
    return query.hit();
}

}  // namespace trowel
