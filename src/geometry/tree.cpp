#include "geometry/tree.hpp"

#include "geometry/tree_search.hpp"

#include <algorithm>

namespace trowel {
namespace {

std::uint8_t bit(unsigned lane) {
    return static_cast<std::uint8_t>(1U << lane);
}

/// Looks for the node where a new box adds the least area, by branch and bound.
class CheapestNode {
public:
    explicit CheapestNode(const Box& box) : box_(box), least_rent_(box.area() * bottom_rent) {}

    /// A key is the growth of the boxes down to and including a lane's.
    Ranking rank(std::uint32_t index, const Node& node, float growth) {
        if (index != 0) {
            consider(index, node, growth);
        }
        const Lanes keys = Lanes(growth) + areas(node, box_) - areas(node, Box());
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

    /// The area of each lane's box once it has taken in `box`.
    static Lanes areas(const Node& node, const Box& box) {
        const auto length = [&](int axis) {
            return max(Lanes(node.sides[high_side(axis)]), Lanes(box.high[axis])) -
                   min(Lanes(node.sides[low_side(axis)]), Lanes(box.low[axis]));
        };
        const Lanes x = length(0);
        const Lanes y = length(1);
        const Lanes z = length(2);
        return x * y + y * z + z * x;
    }

    void consider(std::uint32_t index, const Node& node, float growth) {
        ++visits_;
        Box grown = node.enclosing_box();
        grown.include(box_);
        const float cost = growth + grown.area() * (node.items == node.used ? bottom_rent : upper_rent);
        if (cost < best_cost_) {
            best_cost_ = cost;
            best_ = index;
        }
    }

    Box box_;
    float least_rent_;
    float best_cost_ = std::numeric_limits<float>::max();
    std::uint32_t best_ = 0;
    int visits_ = 0;
};

/// Reorders the entries of an overfull node, and answers where to cut them into the two groups of least area.
template <class Entries>
std::size_t order_for_split(Entries& entries) {
    constexpr std::size_t least_group = 3;
    const auto area_of = [](auto group) {
        Box box;
        for (const auto& entry : group) {
            box.include(entry.box);
        }
        return box.area();
    };
    Entries sorted = entries;
    std::size_t best_cut = least_group;
    float best_area = std::numeric_limits<float>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(sorted, {}, [axis](const auto& entry) {
            return std::tuple(entry.box.center()[axis], entry.child, entry.is_item);
        });
        for (std::size_t cut = least_group; cut + least_group <= sorted.size(); ++cut) {
            const float area = area_of(std::span(sorted).first(cut)) + area_of(std::span(sorted).subspan(cut));
            if (area < best_area) {
                best_area = area;
                best_cut = cut;
                entries = sorted;
            }
        }
    }
    return best_cut;
}

}  // namespace

Node::Node() : sides() {
    for (int axis = 0; axis < 3; ++axis) {
        sides[low_side(axis)].fill(Box::far_away);
        sides[high_side(axis)].fill(-Box::far_away);
    }
}

void Node::set_box(unsigned lane, const Box& box) {
    for (int axis = 0; axis < 3; ++axis) {
        sides[low_side(axis)][lane] = box.low[axis];
        sides[high_side(axis)][lane] = box.high[axis];
    }
    // Positive floats are ordered as their bits are.
    bulk[lane] =
        holds_item(lane) ? 0 : static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(box.area()) >> 16U) | 1U);
}

Box Node::enclosing_box() const {
    Box enclosing;
    for (unsigned lane = 0; lane < lane_count; ++lane) {
        enclosing.include(box(lane));
    }
    return enclosing;
}

void Tree::insert(const TreeItem& item) {
    if (item.item >= places_.size()) {
        places_.resize(item.item + 1);
    }
    add(empty() ? root() : cheapest_node_for(item.box), {item.box, item.item, true});
    // Only a contrived order of inserts, such as ever larger boxes, gets this far.
    if (height_ >= max_height) {
        rebuild();
    }
}

void Tree::remove(std::uint32_t item) {
    std::uint32_t node = places_[item].node();
    clear(places_[item]);
    while (node != root()) {
        const std::uint32_t parent = nodes_[node].parent.node();
        if (std::popcount(nodes_[node].used) + std::popcount(nodes_[parent].used) - 1 > int{lane_count}) {
            break;
        }
        dissolve(node);
        node = parent;
    }
    refit(node);
}

std::uint32_t Tree::cheapest_node_for(const Box& box) const {
    CheapestNode query(box);
    search(*this, Hidden(), query);
    return query.best() != 0 ? query.best() : root();
}

std::uint32_t Tree::new_node() {
    if (free_nodes_.empty()) {
        nodes_.emplace_back();
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t node = free_nodes_.back();
    free_nodes_.pop_back();
    return node;
}

/// Puts the entry in a free lane, and leaves the boxes above as they are.
void Tree::put(std::uint32_t node, const Entry& entry) {
    Node& target = nodes_[node];
    const unsigned lane = first_lane(~unsigned{target.used});
    target.children[lane] = entry.child;
    target.used |= bit(lane);
    if (entry.is_item) {
        target.items |= bit(lane);
        places_[entry.child] = {node, lane};
    } else {
        nodes_[entry.child].parent = {node, lane};
    }
    target.set_box(lane, entry.box);
}

void Tree::clear(Place place) {
    Node& node = nodes_[place.node()];
    node.set_box(place.lane(), Box());
    node.used &= static_cast<std::uint8_t>(~bit(place.lane()));
    node.items &= node.used;
}

void Tree::add(std::uint32_t node, Entry entry) {
    while (nodes_[node].used == all_lanes) {
        if (node == root()) {
            grow_root();
        }
        entry = entry_for(split(node, entry));
        const Place parent = nodes_[node].parent;
        nodes_[parent.node()].set_box(parent.lane(), nodes_[node].enclosing_box());
        node = parent.node();
    }
    put(node, entry);
    refit(node);
}

/// Shares a full node's entries and one more with a new node, which it answers.
std::uint32_t Tree::split(std::uint32_t node, const Entry& extra) {
    std::array<Entry, lane_count + 1> entries{};
    for (unsigned lane = 0; lane < lane_count; ++lane) {
        entries[lane] = entry_at({node, lane});
        clear({node, lane});
    }
    entries.back() = extra;
    const std::size_t cut = order_for_split(entries);
    const std::uint32_t sibling = new_node();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        put(index < cut ? node : sibling, entries[index]);
    }
    return sibling;
}

void Tree::grow_root() {
    const Entry old_root = entry_at(top);
    const std::uint32_t new_root = new_node();
    clear(top);
    put(new_root, old_root);
    put(0, entry_for(new_root));
    ++height_;
}

/// Hands a node's entries to its parent, which has room for them.
void Tree::dissolve(std::uint32_t node) {
    const Place parent = nodes_[node].parent;
    clear(parent);
    while (nodes_[node].used != 0) {
        const Place place(node, first_lane(nodes_[node].used));
        put(parent.node(), entry_at(place));
        clear(place);
    }
    free_nodes_.push_back(node);
}

void Tree::refit(std::uint32_t node) {
    while (node != 0) {
        const Box enclosing = nodes_[node].enclosing_box();
        const Place parent = nodes_[node].parent;
        if (box(parent) == enclosing) {
            return;
        }
        nodes_[parent.node()].set_box(parent.lane(), enclosing);
        node = parent.node();
    }
}

void Tree::rebuild() {
    std::vector<TreeItem> items;
    for (const Node& node : nodes_) {
        for (unsigned lanes = node.items; lanes != 0; lanes &= lanes - 1) {
            items.push_back({node.box(first_lane(lanes)), node.children[first_lane(lanes)]});
        }
    }
    *this = Tree(std::move(items), Build::thorough);
}

Hidden::Hidden(const Tree& tree, std::span<const std::uint32_t> items) : lanes_(items.empty() ? 0 : tree.node_count()) {
    for (const std::uint32_t item : items) {
        Place place = tree.place_of(item);
        lanes_[place.node()] |= bit(place.lane());
        while (place.node() != 0 && lanes_[place.node()] == tree.node(place.node()).used) {
            place = tree.node(place.node()).parent;
            lanes_[place.node()] |= bit(place.lane());
        }
    }
}

}  // namespace trowel
