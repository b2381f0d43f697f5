#include "geometry/box_lanes.hpp"
#include "geometry/solid_index.hpp"
#include "geometry/tree_search.hpp"

namespace trowel {
namespace {

class ClosestHit {
public:
    ClosestHit(const Ray& ray, double max_distance, const SolidIndex& index)
        : ray_(ray),
          index_(index),
          origin_(Box::around({ray.origin, ray.origin})),
          pace_{pace_of(ray.direction.x), pace_of(ray.direction.y), pace_of(ray.direction.z)} {
        shorten_to(max_distance);
    }

    /// A key is where the ray enters a box.
    [[nodiscard]] Ranking rank(std::uint32_t /*index*/, const Node& node, float /*key*/) const {
        Lanes enter(0);
        Lanes exit(limit_);
        for (int axis = 0; axis < 3; ++axis) {
            const auto row = static_cast<std::size_t>(axis);
            const Lanes to_low = (Lanes(node.low[row]) - Lanes(origin_.high[axis])) * Lanes(pace_[axis]);
            const Lanes to_high = (Lanes(node.high[row]) - Lanes(origin_.low[axis])) * Lanes(pace_[axis]);
            enter = max(enter, min(to_low, to_high));
            exit = min(exit, max(to_low, to_high));
        }
        return {enter, at_most(enter, exit * Lanes(rounding_allowance))};
    }

    [[nodiscard]] float limit() const { return limit_; }

    void visit(std::uint32_t item) {
        if (const auto surface = cast_ray(ray_, max_distance_, index_.solid(item))) {
            hit_ = {*surface, item};
            shorten_to(surface->distance);
        }
    }

    [[nodiscard]] const std::optional<ItemHit>& hit() const { return hit_; }

private:
    void shorten_to(double distance) {
        max_distance_ = distance;
        limit_ = float_above(std::min<double>(distance, Box::far_away)) * rounding_allowance;
    }

    Ray ray_;
    const SolidIndex& index_;
    Box origin_;
    glm::vec3 pace_;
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
