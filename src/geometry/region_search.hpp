#pragma once

#include "geometry/tree_search.hpp"

namespace trowel {

/// Calls `visit(item)` on the items whose boxes touch or overlap the bounds, in no useful order, until that answers
/// false. It then answers false too.
template <class Visit>
bool for_each_item_meeting(const Bounds& bounds, const Tree& tree, Visit visit) {
    const Box box = Box::around(bounds);
    const auto lanes_met = [&](std::uint32_t /*index*/, const Node& node) {
        unsigned lanes = all_lanes;
        for (int axis = 0; axis < 3; ++axis) {
            lanes &= at_most(Lanes(node.sides[low_side(axis)]), Lanes(box.high[axis])) &
                     at_most(Lanes(box.low[axis]), Lanes(node.sides[high_side(axis)]));
        }
        return lanes;
    };
    return search_unordered(tree, lanes_met, visit);
}

}  // namespace trowel
