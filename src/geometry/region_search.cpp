#include "geometry/box_lanes.hpp"
#include "geometry/solid_index.hpp"
#include "geometry/tree_search.hpp"

namespace trowel {
namespace {

template <class LanesOf>
std::vector<std::uint32_t> collect_items(const Tree& tree, LanesOf lanes_of) {
    std::vector<std::uint32_t> items;
    search_unordered(tree, lanes_of, [&](std::uint32_t item) {
        items.push_back(item);
        return true;
    });
    return items;
}

}  // namespace

std::vector<std::uint32_t> items_meeting(const Bounds& bounds, const Tree& tree) {
    const Box box = Box::around(bounds);
    return collect_items(tree, [&](std::uint32_t /*index*/, const Node& node) {
        unsigned lanes = all_lanes;
        for (int axis = 0; axis < 3; ++axis) {
            lanes &= at_most(Lanes(node.sides[low_side(axis)]), Lanes(box.high[axis])) &
                     at_most(Lanes(box.low[axis]), Lanes(node.sides[high_side(axis)]));
        }
        return lanes;
    });
}

std::vector<std::uint32_t> items_within(std::span<const HalfSpace> region, const Tree& tree) {
    struct Side {
        glm::vec3 inward;
        float least_reach;
    };
    std::vector<Side> sides;
    for (const HalfSpace& side : region) {
        sides.push_back({-side.normal, float_below(-side.offset - reach_error(tree, side.normal))});
    }
    return collect_items(tree, [&](std::uint32_t /*index*/, const Node& node) {
        unsigned lanes = all_lanes;
        for (const Side& side : sides) {
            lanes &= at_most(Lanes(side.least_reach), reach_of(node, side.inward));
        }
        return lanes;
    });
}

}  // namespace trowel
