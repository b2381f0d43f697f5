#include "geometry/tree_placement.hpp"

#include "geometry/tree_search.hpp"
#include "geometry/tree_split.hpp"

#include <algorithm>

namespace trowel {
namespace {

/// The area of each lane's box once it has taken in `box`.
Lanes areas(const Node& node, const Box& box) {
    const auto length = [&](int axis) {
        return max(Lanes(node.sides[high_side(axis)]), Lanes(box.high[axis])) -
               min(Lanes(node.sides[low_side(axis)]), Lanes(box.low[axis]));
    };
    const Lanes x = length(0);
    const Lanes y = length(1);
    const Lanes z = length(2);
    return x * y + y * z + z * x;
}

/// Looks for the node where a new box adds the least area, by branch and bound.
class CheapestNode {
public:
    CheapestNode(const Box& box, unsigned height, const Tree& tree)
        : tree_(tree), box_(box), height_(height), least_rent_(box.area() * bottom_rent) {}

    /// A key is the growth of the boxes down to and including a lane's.
    Ranking rank(std::uint32_t index, const Node& node, float growth) {
        if (index != 0 && node.height <= height_) {
            return {Lanes(0), 0};
        }
        if (index != 0) {
            consider(index, node, growth);
        }
        const Lanes keys = Lanes(growth) + (areas(node, box_) - areas(node, Box()));
        return {keys, at_most(keys, Lanes(limit())) & ~unsigned{node.items}};
    }

    [[nodiscard]] float limit() const { return visits_ < max_visits ? best_cost_ - least_rent_ : stop_searching; }
    void visit(std::uint32_t /*item*/) {}
    [[nodiscard]] std::uint32_t best() const { return best_; }

private:
    // A lane costs a share of its node's area. Upper lanes cost more, or a pile of equal boxes would all sit there.
    static constexpr float bottom_rent = 0.125F;
    static constexpr float upper_rent = 0.5F;
    // In such a pile nothing can be ruled out, and any node will do.
    static constexpr int max_visits = 2 * Tree::max_height;

    void consider(std::uint32_t index, const Node& node, float growth) {
        ++visits_;
        const float cost =
            growth + united(tree_.box(node.parent), box_).area() * (node.items == node.used ? bottom_rent : upper_rent);
        if (cost < best_cost_) {
            best_cost_ = cost;
            best_ = index;
        }
    }

    const Tree& tree_;
    Box box_;
    unsigned height_;
    float least_rent_;
    float best_cost_ = std::numeric_limits<float>::max();
    std::uint32_t best_ = 0;
    int visits_ = 0;
};

/// Whether a box is small beside another, and adds little more than its own area to it.
bool adjoins(const Box& box, const Box& other) {
    return other.area() >= 2 * box.area() && united(box, other).area() - other.area() <= 1.5F * box.area();
}

/// As lanes of their parent.
unsigned siblings_with_room(const Tree& tree, const Node& full) {
    const Node& parent = tree.node(full.parent.node());
    unsigned with_room = 0;
    for (unsigned lanes = parent.used & ~unsigned{parent.items}; lanes != 0; lanes &= lanes - 1) {
        const Node& sibling = tree.node(parent.children[first_lane(lanes)]);
        with_room |= (sibling.used != all_lanes && sibling.height == full.height ? 1U : 0U) << first_lane(lanes);
    }
    return with_room;
}

/// Past this much area, a split makes the better tree. A run of inserts never comes back to fill the leaves that it
/// has split, so those may also spread over the gaps between them.
float most_growth_of_sibling(const Tree& tree, const Node& full, bool is_run) {
    // Fuller leaves save a tenth of an object's memory and slow a search by a third, which pays only in a large tree.
    constexpr std::size_t nodes_of_large_tree = 8192;
    const float share_for_leaf = tree.node_count() < nodes_of_large_tree ? 0.25F : 0.8F;
    constexpr float share_for_upper_node = 0.1F;
    const float usual = tree.box(full.parent).area() * (full.height > 1 ? share_for_upper_node : share_for_leaf);
    if (!is_run || full.height > 1) {
        return usual;
    }
    const Node& parent = tree.node(full.parent.node());
    float gaps = tree.box(parent.parent).area();
    for (unsigned lanes = parent.used; lanes != 0; lanes &= lanes - 1) {
        gaps -= parent.box(first_lane(lanes)).area();
    }
    return usual + std::max(gaps, 0.0F);
}

using Overfull = std::array<Tree::Entry, lane_count + 1>;

Overfull sorted_along(int axis, std::span<const Tree::Entry, lane_count + 1> entries) {
    std::array<float, lane_count + 1> keys{};
    std::ranges::transform(entries, keys.begin(), [&](const Tree::Entry& entry) { return entry.box.center()[axis]; });
    Overfull sorted;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        sorted[place_in_order(keys, index)] = entries[index];
    }
    return sorted;
}

}  // namespace

std::uint32_t cheapest_node_for(const Box& box, unsigned height, const Tree& tree, std::uint32_t near) {
    // Anything adjoins a large enough node, so a search that started higher would miss better places beside it.
    constexpr unsigned tallest_start = 2;
    while (near != 0 && !adjoins(box, tree.box(tree.node(near).parent))) {
        near = tree.node(near).height < tallest_start ? tree.node(near).parent.node() : 0;
    }
    CheapestNode query(box, height, tree);
    search(tree, Hidden(), query, near);
    return query.best() != 0 ? query.best() : tree.entry_at(Tree::top).child;
}

std::optional<Handover> cheapest_handover(std::span<const Tree::Entry, lane_count + 1> entries, const Tree& tree,
                                          std::uint32_t full_node, bool is_run) {
    const Node& full = tree.node(full_node);
    const Node& parent = tree.node(full.parent.node());
    const unsigned with_room = siblings_with_room(tree, full);
    if (with_room == 0) {
        return std::nullopt;
    }
    float least_growth = most_growth_of_sibling(tree, full, is_run);
    std::optional<Handover> best;
    const Lanes present = areas(parent, Box());
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Lanes growths = areas(parent, entries[index].box) - present;
        if (const float growth = least_of(only(growths, with_room)); growth < least_growth) {
            least_growth = growth;
            best = {index, parent.children[first_lane(at_most(growths, Lanes(growth)) & with_room)]};
        }
    }
    return best;
}

std::size_t order_for_split(std::span<Tree::Entry, lane_count + 1> entries) {
    constexpr std::size_t least_group = 3;
    const std::array orders{sorted_along(0, entries), sorted_along(1, entries), sorted_along(2, entries)};
    const Overfull* best_order = orders.data();
    std::size_t best_cut = least_group;
    float best_area = std::numeric_limits<float>::infinity();
    for (const Overfull& order : orders) {
        std::array<float, lane_count + 2> area_at_cut{};
        Box before;
        Box after;
        for (std::size_t count = 1; count + least_group <= order.size(); ++count) {
            before.include(order[count - 1].box);
            after.include(order[order.size() - count].box);
            area_at_cut[count] += before.area();
            area_at_cut[order.size() - count] += after.area();
        }
        for (std::size_t cut = least_group; cut + least_group <= order.size(); ++cut) {
            if (area_at_cut[cut] < best_area) {
                best_area = area_at_cut[cut];
                best_cut = cut;
                best_order = &order;
            }
        }
    }
    std::ranges::copy(*best_order, entries.begin());
    return best_cut;
}

std::size_t gather_closest(std::span<Tree::Entry> entries) {
    const auto closest_to = [](const Box& box, std::span<Tree::Entry> others) -> Tree::Entry& {
        return *std::ranges::min_element(others, {},
                                         [&](const Tree::Entry& other) { return united(box, other.box).area(); });
    };
    const auto area_of_best_pair = [&](const Tree::Entry& entry) {
        const auto index = static_cast<std::size_t>(&entry - entries.data());
        return united(entry.box, closest_to(entry.box, entries.subspan(index + 1)).box).area();
    };
    std::swap(entries.front(), *std::ranges::min_element(entries.first(entries.size() - 1), {}, area_of_best_pair));
    const std::size_t count = std::max<std::size_t>(2, (entries.size() + 1) / 2);
    Box gathered = entries.front().box;
    for (std::size_t index = 1; index < count; ++index) {
        std::swap(entries[index], closest_to(gathered, entries.subspan(index)));
        gathered.include(entries[index].box);
    }
    return count;
}

}  // namespace trowel
