#include "geometry/tree.hpp"

#include "geometry/lanes.hpp"
#include "geometry/tree_placement.hpp"

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

std::uint8_t bit(unsigned lane) {
    return static_cast<std::uint8_t>(1U << lane);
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
    const std::uint32_t area = std::bit_cast<std::uint32_t>(box.area()) >> 16U | 1U;
    bulk[lane] = static_cast<std::uint16_t>(area | (holds_item(lane) ? 0U : bulk_of_node));
}

Box Node::enclosing_box() const {
    Box enclosing;
    for (int axis = 0; axis < 3; ++axis) {
        enclosing.low[axis] = least_of(Lanes(sides[low_side(axis)]));
        enclosing.high[axis] = -least_of(Lanes(0) - Lanes(sides[high_side(axis)]));
    }
    return enclosing;
}

void Tree::insert(const TreeItem& item) {
    places_.grow_to(item.item + 1);
    attach({item.box, item.item, true});
    limit_height();
}

void Tree::remove(std::uint32_t item) {
    detach(std::exchange(places_[item], top));
}

void Tree::attach(const Entry& entry) {
    const std::uint32_t near = entry.is_item ? latest_node_ : 0;
    add(empty() ? root() : cheapest_node_for(entry.box, height_of(entry), *this, near), entry);
    latest_node_ = entry.is_item ? places_[entry.child].node() : 0;
}

void Tree::detach(Place place) {
    std::uint32_t node = place.node();
    latest_node_ = 0;
    clear(place);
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

void Tree::refit_all(const std::function<Box(std::uint32_t item)>& box_of) {
    refit_below(top, box_of);
}

void Tree::refit_below(Place place, const std::function<Box(std::uint32_t item)>& box_of) {
    const Entry entry = entry_at(place);
    for (unsigned lanes = entry.is_item ? 0 : nodes_[entry.child].used; lanes != 0; lanes &= lanes - 1) {
        refit_below({entry.child, first_lane(lanes)}, box_of);
    }
    nodes_[place.node()].set_box(place.lane(),
                                 entry.is_item ? box_of(entry.child) : nodes_[entry.child].enclosing_box());
}

std::uint32_t Tree::new_node() {
    if (free_nodes_.empty()) {
        nodes_.grow_to(nodes_.size() + 1);
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t node = free_nodes_.back();
    free_nodes_.pop_back();
    return node;
}

void Tree::free_node(std::uint32_t node) {
    nodes_[node] = Node();
    free_nodes_.push_back(node);
}

/// Puts the entry in a free lane, and leaves the boxes above as they are.
void Tree::put(std::uint32_t node, const Entry& entry) {
    Node& target = nodes_[node];
    const unsigned lane = first_lane(~unsigned{target.used});
    target.children[lane] = entry.child;
    target.used |= bit(lane);
    target.height = static_cast<std::uint8_t>(std::max<unsigned>(target.height, height_of(entry) + 1));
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
    enlarge(node, entry.box);
    while (nodes_[node].used == all_lanes) {
        if (hand_over(node, entry)) {
            return;
        }
        const std::optional<Entry> sibling = overflow(node, entry);
        if (!sibling) {
            return;
        }
        const Place parent = nodes_[node].parent;
        nodes_[parent.node()].set_box(parent.lane(), nodes_[node].enclosing_box());
        if (node == root()) {
            grow_root(*sibling);
            return;
        }
        node = parent.node();
        entry = *sibling;
    }
    put(node, entry);
}

/// Makes the boxes above a node take in one more.
void Tree::enlarge(std::uint32_t node, const Box& box) {
    for (; node != 0; node = nodes_[node].parent.node()) {
        const Place place = nodes_[node].parent;
        const Box enlarged = united(this->box(place), box);
        if (enlarged == this->box(place)) {
            return;
        }
        nodes_[place.node()].set_box(place.lane(), enlarged);
    }
}

/// Makes room in a full node by giving one entry to a sibling, as a B*-tree does. Splitting alone would leave every
/// node of a row half empty.
bool Tree::hand_over(std::uint32_t node, const Entry& extra) {
    std::array<Entry, lane_count + 1> entries;
    for (unsigned lane = 0; lane < lane_count; ++lane) {
        entries[lane] = entry_at({node, lane});
    }
    entries.back() = extra;
    const std::optional<Handover> handover = cheapest_handover(entries, *this, node, node == latest_node_);
    if (!handover) {
        return false;
    }
    if (handover->entry < lane_count) {
        clear({node, static_cast<unsigned>(handover->entry)});
        put(node, extra);
    }
    put(handover->sibling, entries[handover->entry]);
    for (const std::uint32_t changed : {node, handover->sibling}) {
        const Place place = nodes_[changed].parent;
        nodes_[place.node()].set_box(place.lane(), nodes_[changed].enclosing_box());
    }
    return true;
}

/// Shares a full node's entries and one more with a new node. That becomes its child if it can without making it
/// taller. Otherwise it is answered, for the parent to take.
std::optional<Tree::Entry> Tree::overflow(std::uint32_t node, const Entry& extra) {
    std::array<Entry, lane_count + 1> entries{extra};
    unsigned tallest = height_of(extra);
    for (unsigned lane = 0; lane < lane_count; ++lane) {
        entries[lane + 1] = entry_at({node, lane});
        tallest = std::max(tallest, height_of(entries[lane + 1]));
    }
    std::size_t shorter = 0;
    for (Entry& entry : entries) {
        if (height_of(entry) < tallest) {
            std::swap(entry, entries[shorter++]);
        }
    }
    const bool sinks = shorter >= 2;
    const std::size_t moved = sinks ? gather_closest(std::span(entries).first(shorter)) : order_for_split(entries);
    const Entry added = new_node_of(std::span(entries).first(moved));
    const Place parent = nodes_[node].parent;
    nodes_[node] = Node();
    nodes_[node].parent = parent;
    for (const Entry& entry : std::span(entries).subspan(moved)) {
        put(node, entry);
    }
    if (sinks) {
        put(node, added);
    }
    return sinks ? std::nullopt : std::optional(added);
}

Tree::Entry Tree::new_node_of(std::span<const Entry> entries) {
    const std::uint32_t node = new_node();
    for (const Entry& entry : entries) {
        put(node, entry);
    }
    return entry_for(node);
}

void Tree::grow_root(const Entry& beside_old_root) {
    const Entry new_root = new_node_of(std::array{entry_at(top), beside_old_root});
    clear(top);
    put(0, new_root);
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
    free_node(node);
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

/// The root rises only once it is full of subtrees that are all as tall, so this is a last resort.
void Tree::limit_height() {
    if (nodes_[root()].height + 1U < max_height) {
        return;
    }
    std::vector<TreeItem> items;
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const Node& node = nodes_[index];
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
