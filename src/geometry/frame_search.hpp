#pragma once

#include "geometry/cluster_index.hpp"
#include "geometry/solid_index.hpp"
#include "geometry/tree_pair_search.hpp"

#include <tuple>
#include <utility>

namespace trowel {

/// Asks a pair search's query in the frame of some of the mover's solids. Each obstacle nearby is boxed along the
/// frame's axes, and looked up in the frame's tree. That costs a little for every such obstacle, where a pair search
/// would pass over most. But if they are turned alike the boxes are tight, and what only touches needs no exact test.
template <class Query>
class FrameSearch {
public:
    /// The query has been aimed within the frame, whose origin is at `origin` in the world.
    FrameSearch(const FrameTree& frame, const Vec3& origin, const SolidIndex& obstacles, const Hidden& hidden,
                Query& query)
        : frame_(frame), origin_(origin), obstacles_(obstacles), hidden_(hidden), query_(query) {}

    void run() {
        const auto open = [&](std::uint32_t index, const Node& node) {
            const unsigned visible = node.used & ~hidden_.lanes_of(index);
            visit_items(node, visible & node.items);
            // Most leaves of a node that is near are near too, and visiting their items finds that out anyway.
            return node.height <= 2 ? visible & ~unsigned{node.items}
                                    : lanes_near_movers(node, visible & ~unsigned{node.items});
        };
        search_unordered(obstacles_.tree(), open, [](std::uint32_t /*obstacle*/) { return true; });
    }

private:
    /// One box in every lane.
    struct LoneBox {
        std::array<float, 6> sides;

        [[nodiscard]] Lanes side(unsigned index) const { return Lanes(sides[index]); }
    };

    [[nodiscard]] unsigned lanes_near_movers(const Node& node, unsigned candidates) const {
        unsigned near = 0;
        for (unsigned lanes = candidates; lanes != 0 && query_.limit() != stop_searching; lanes &= lanes - 1) {
            const Box box = Box::around(in_frame(node.box(first_lane(lanes))));
            const bool meets_none = for_each_mover(box, [](std::uint32_t /*mover*/) { return false; });
            near |= static_cast<unsigned>(!meets_none) << first_lane(lanes);
        }
        return near;
    }

    /// A node's items lie together, so one descent of the frame's tree serves them all.
    void visit_items(const Node& node, unsigned items) {
        if (items == 0) {
            return;
        }
        Node turned;
        for (unsigned lanes = items; lanes != 0; lanes &= lanes - 1) {
            obstacles_.prefetch_item(node.children[first_lane(lanes)]);
        }
        for (unsigned lanes = items; lanes != 0; lanes &= lanes - 1) {
            turned.set_box(first_lane(lanes), Box::around(in_frame(node.children[first_lane(lanes)])));
        }
        std::ignore = for_each_mover(turned.enclosing_box(), [&](std::uint32_t mover) {
            const Place place = frame_.tree.place_of(mover);
            const OneBox box{frame_.tree.node(place.node()), place.lane()};
            for (unsigned lanes = query_.rank(mover_role, box, turned).lanes & items; lanes != 0; lanes &= lanes - 1) {
                query_.visit(mover, node.children[first_lane(lanes)]);
            }
            return query_.limit() != stop_searching;
        });
    }

    [[nodiscard]] Bounds in_frame(std::uint32_t obstacle) {
        Bounds bounds;
        for (std::size_t index = obstacles_.solid_count(obstacle); index-- > 0;) {
            Solid solid = obstacles_.solid(obstacle, index);
            const Vec3 center = (std::exchange(solid.position, Vec3{0}) - origin_) * frame_.axes;
            if (solid != last_solid_) {
                last_solid_ = solid;
                last_bounds_ = bounds_along(frame_.axes, Vec3{0}, solid);
            }
            bounds.include({center + last_bounds_.low, center + last_bounds_.high});
        }
        return bounds;
    }

    [[nodiscard]] Bounds in_frame(const Box& box) const {
        const Bounds bounds{box.low, box.high};
        const Vec3 center = (bounds.center() - origin_) * frame_.axes;
        const Vec3 half =
            bounds.size() * 0.5 * Mat3(glm::abs(frame_.axes[0]), glm::abs(frame_.axes[1]), glm::abs(frame_.axes[2]));
        return {center - half, center + half};
    }

    template <class Visit>
    [[nodiscard]] bool for_each_mover(const Box& obstacle, Visit visit) const {
        const auto& [low, high] = obstacle;
        const LoneBox box{{low.x, low.y, low.z, high.x, high.y, high.z}};
        const auto lanes_met = [&](std::uint32_t /*index*/, const Node& node) {
            return query_.rank(obstacle_role, box, node).lanes;
        };
        return search_unordered(frame_.tree, lanes_met, visit);
    }

    const FrameTree& frame_;
    Vec3 origin_;
    const SolidIndex& obstacles_;
    const Hidden& hidden_;
    Query& query_;
    /// Both are about the origin. What lies snugly is mostly many copies of one solid.
    Solid last_solid_{.size = Vec3{0}};
    Bounds last_bounds_;
};

}  // namespace trowel
