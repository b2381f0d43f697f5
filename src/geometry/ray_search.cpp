#include "geometry/box_lanes.hpp"
#include "geometry/prefetch.hpp"
#include "geometry/solid_index.hpp"

namespace trowel {
namespace {

/// A ray is a box of no size on the move.
struct Point {
    [[nodiscard]] static Lanes side(unsigned /*index*/) { return Lanes(0); }
};

/// Depth first, nearest lane first. A ray meets only one or two lanes of most nodes, so they are simply kept in order.
class ClosestHit {
public:
    ClosestHit(const Ray& ray, double max_distance, const SolidIndex& index, const Hidden& hidden)
        : slabs_(ray.direction, Box::around({ray.origin, ray.origin})),
          ray_(ray),
          index_(index),
          tree_(index.tree()),
          hidden_(hidden) {
        shorten_to(max_distance);
    }

    [[nodiscard]] std::optional<ItemHit> find() {
        open(tree_.node(0).children[0]);
        while (count_ > 0) {
            const Lead lead = leads_[--count_];
            if (lead.distance > limit_) {
                continue;
            }
            if (lead.is_item) {
                visit(lead.child);
            } else {
                open(lead.child);
            }
        }
        return hit_;
    }

private:
    struct Lead {
        float distance;  ///< At which the ray enters its box.
        std::uint32_t child : 31;
        std::uint32_t is_item : 1;
    };

    void open(std::uint32_t index) {
        const Node& node = tree_.node(index);
        const auto [enter, exit] = slabs_.meet(Point(), node);
        Node::Row distances;
        enter.store(distances);
        const unsigned met = at_most(max(enter, Lanes(0)), min(exit * Lanes(rounding_allowance), Lanes(limit_)));
        const std::size_t first = count_;
        for (unsigned lanes = met & node.used & ~hidden_.lanes_of(index); lanes != 0; lanes &= lanes - 1) {
            const unsigned lane = first_lane(lanes);
            const Lead lead{distances[lane], node.children[lane] & 0x7FFFFFFFU, node.holds_item(lane) ? 1U : 0U};
            if (lead.is_item) {
                index_.prefetch_item(lead.child);
            } else {
                prefetch(tree_.node(lead.child));
            }
            std::size_t place = count_++;
            for (; place > first && leads_[place - 1].distance < lead.distance; --place) {
                leads_[place] = leads_[place - 1];
            }
            leads_[place] = lead;
        }
    }

    void visit(std::uint32_t item) {
        const auto hit = index_.cast_onto_item(item, ray_, max_distance_);
        // A tie, as on a ridge of the ground, must not go by the tree's order.
        if (hit && (!hit_ || hit->surface.distance < max_distance_ || item > hit_->item)) {
            hit_ = hit;
            shorten_to(hit->surface.distance);
        }
    }

    void shorten_to(double distance) {
        max_distance_ = distance;
        limit_ = float_above(std::min<double>(distance, Box::far_away)) * rounding_allowance;
    }

    Slabs slabs_;
    Ray ray_;
    const SolidIndex& index_;
    const Tree& tree_;
    const Hidden& hidden_;
    double max_distance_ = 0;
    float limit_ = 0;
    std::optional<ItemHit> hit_;
    std::size_t count_ = 0;
    std::array<Lead, std::size_t{Tree::max_height} * lane_count> leads_;  ///< The nearest of each node's is last.
};

}  // namespace

std::optional<ItemHit> cast_ray(const Ray& ray, double max_distance, const SolidIndex& index, const Hidden& hidden) {
    return ClosestHit(ray, max_distance, index, hidden).find();
}

}  // namespace trowel
