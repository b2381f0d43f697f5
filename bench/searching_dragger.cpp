#include "searching_dragger.hpp"

#include "geometry/tree_search.hpp"

#include <trowel/geometry/contact.hpp>

#include <algorithm>

namespace trowel::bench {
namespace {

/// Offers `accept` the items whose boxes meet a box, highest first, until it takes one.
template <class Accept>
struct FirstInBox {
    Box box;
    Accept accept;
    bool found = false;

    [[nodiscard]] Ranking rank(std::uint32_t /*index*/, const Node& node, float /*key*/) const {
        unsigned lanes = node.used;
        for (int axis = 0; axis < 3; ++axis) {
            lanes &= at_most(Lanes(node.sides[low_side(axis)]), Lanes(box.high[axis]));
            lanes &= at_most(Lanes(box.low[axis]), Lanes(node.sides[high_side(axis)]));
        }
        return {Lanes(0) - Lanes(node.sides[high_side(1)]), lanes};
    }

    [[nodiscard]] float limit() const { return found ? stop_searching : Box::far_away; }
    void visit(std::uint32_t item) { found = accept(item); }
};

template <class Accept>
bool any_in(const Tree& tree, const Bounds& bounds, const Vec3& offset, Accept accept) {
    FirstInBox<Accept> query{Box::around({bounds.low + offset, bounds.high + offset}), accept};
    search(tree, Hidden(), query);
    return query.found;
}

}  // namespace

SearchingDragger::SearchingDragger(std::vector<Solid> world, const std::vector<Solid>& selection)
    : world_(std::move(world)) {
    std::vector<TreeItem> items;
    items.reserve(world_.size());
    for (const Solid& solid : world_) {
        items.push_back({Box::around(bounds_of(solid)), static_cast<std::uint32_t>(items.size())});
    }
    tree_ = Tree(std::move(items), Tree::Build::thorough);
    for (const Solid& solid : selection) {
        selection_.push_back({solid, bounds_of(solid)});
        bounds_.include(selection_.back().bounds);
    }
    std::ranges::sort(selection_, {}, [](const Member& member) { return member.bounds.low.y; });
}

double SearchingDragger::drop(const Vec3& offset, double max_distance, Parts tested) const {
    const double skyline = tested == Parts::all ? unlimited : tree_.box(Tree::top).high.y;
    double free = 0;
    double blocked = max_distance;
    while (blocked - free > touch_tolerance) {
        const double middle = (free + blocked) / 2;
        (collides(offset - up * middle, skyline) ? blocked : free) = middle;
    }
    return free;
}

bool SearchingDragger::collides(const Vec3& offset, double skyline) const {
    if (!any_in(tree_, bounds_, offset, [](std::uint32_t /*item*/) { return true; })) {
        return false;
    }
    for (const Member& member : selection_) {
        if (member.bounds.low.y + offset.y > skyline) {
            return false;
        }
        const auto overlaps_member = [&](std::uint32_t item) {
            return overlaps(moved(member.solid, offset), world_[item]);
        };
        if (any_in(tree_, member.bounds, offset, overlaps_member)) {
            return true;
        }
    }
    return false;
}

}  // namespace trowel::bench
