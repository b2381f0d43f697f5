#include "geometry/box_lanes.hpp"
#include "geometry/solid_index.hpp"
#include "geometry/tree_search.hpp"

namespace trowel {
namespace {

struct WithinRegion {
    struct Side {
        glm::vec3 inward;
        float least_reach;
    };

    std::vector<Side> sides;
    std::vector<std::uint32_t> items;

    [[nodiscard]] Ranking rank(std::uint32_t /*index*/, const Node& node, float /*key*/) const {
        unsigned lanes = node.used;
        for (const Side& side : sides) {
            lanes &= at_most(Lanes(side.least_reach), reach_of(node, side.inward));
        }
        return {Lanes(0), lanes};
    }

    [[nodiscard]] static float limit() { return 0; }
    void visit(std::uint32_t item) { items.push_back(item); }
};

struct MeetingBox {
    Box box;
    std::vector<std::uint32_t> items{};

    [[nodiscard]] Ranking rank(std::uint32_t /*index*/, const Node& node, float /*key*/) const {
        unsigned lanes = node.used;
        for (int axis = 0; axis < 3; ++axis) {
            lanes &= at_most(Lanes(node.sides[low_side(axis)]), Lanes(box.high[axis])) &
                     at_most(Lanes(box.low[axis]), Lanes(node.sides[high_side(axis)]));
        }
        return {Lanes(0), lanes};
    }

    [[nodiscard]] static float limit() { return 0; }
    void visit(std::uint32_t item) { items.push_back(item); }
};

}  // namespace

std::vector<std::uint32_t> items_meeting(const Bounds& bounds, const Tree& tree) {
    MeetingBox query{Box::around(bounds)};
    search(tree, Hidden(), query);
    return std::move(query.items);
}

std::vector<std::uint32_t> items_within(std::span<const HalfSpace> region, const Tree& tree) {
    WithinRegion query;
    for (const HalfSpace& side : region) {
        query.sides.push_back({-side.normal, float_below(-side.offset - reach_error(tree, side.normal))});
    }
    search(tree, Hidden(), query);
    return std::move(query.items);
}

}  // namespace trowel
