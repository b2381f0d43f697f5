#pragma once

#include "geometry/box.hpp"
#include "geometry/chunked_array.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace trowel {

inline constexpr unsigned lane_count = 8;
inline constexpr unsigned all_lanes = 0xFF;

/// The lowest of the lanes whose bits are set.
[[nodiscard]] inline unsigned first_lane(unsigned lanes) {
    return static_cast<unsigned>(std::countr_zero(lanes));
}

/// A box's six sides are numbered low x, y, z, then high x, y, z.
[[nodiscard]] constexpr unsigned low_side(int axis) {
    return static_cast<unsigned>(axis);
}

[[nodiscard]] constexpr unsigned high_side(int axis) {
    return static_cast<unsigned>(axis) + 3;
}

/// One lane of one node.
class Place {
public:
    Place() = default;
    constexpr Place(std::uint32_t node, unsigned lane) : packed_(node * lane_count + lane) {}

    [[nodiscard]] std::uint32_t node() const { return packed_ / lane_count; }
    [[nodiscard]] unsigned lane() const { return packed_ % lane_count; }

private:
    std::uint32_t packed_;
};

/// Eight boxes side by side, in four cache lines. Each holds an item or another node.
struct alignas(64) Node {
    using Row = std::array<float, lane_count>;
    static constexpr unsigned bulk_of_node = 0x8000;

    std::array<Row, 6> sides;
    std::array<std::uint32_t, lane_count> children{};
    /// The top bits of each box's area, plus `bulk_of_node` unless it holds an item: all that a search needs to
    /// choose which of two lanes to open.
    std::array<std::uint16_t, lane_count> bulk{};
    Place parent{0, 0};
    std::uint8_t used = 0;    ///< One bit for each lane that holds anything.
    std::uint8_t items = 0;   ///< One bit for each lane that holds an item.
    std::uint8_t height = 0;  ///< No path from it to an item is longer.

    Node();

    [[nodiscard]] bool holds_item(unsigned lane) const { return ((items >> lane) & 1) != 0; }

    [[nodiscard]] Box box(unsigned lane) const {
        return {{sides[0][lane], sides[1][lane], sides[2][lane]}, {sides[3][lane], sides[4][lane], sides[5][lane]}};
    }

    void set_box(unsigned lane, const Box& box);
    [[nodiscard]] Box enclosing_box() const;
};

/// An item is a small number of the caller's choosing, such as an index into its own array. The padding lets a bulk
/// build swap two of these as whole vectors.
struct alignas(16) TreeItem {
    Box box;
    std::uint32_t item;
};

/// An eight-wide bounding volume tree that can be built in bulk and then edited.
///
/// It grows as a B-tree does, by splitting full nodes upward, so it stays shallow and its nodes stay well filled.
/// Unlike a B-tree's, an item may sit at any depth, which keeps a baseplate from swelling the boxes above it. So a
/// node's entries may differ in height, and a full one first makes room by gathering its shorter ones into a new child.
class Tree {
public:
    enum class Build : std::uint8_t {
        thorough,  ///< By surface area, for a tree that will last.
        quick,     ///< Mostly in Morton order, for a tree that lasts one drag.
    };

    /// What one lane holds.
    struct Entry {
        Box box;
        std::uint32_t child;
        bool is_item;
    };

    /// No path from `top` to an item is longer, so searches can use a fixed stack.
    static constexpr unsigned max_height = 32;
    /// Node 0 has only this lane, which holds the root; so every box, the root's too, has a place.
    static constexpr Place top{0, 0};

    Tree() : Tree({}, Build::quick) {}
    Tree(std::vector<TreeItem> items, Build build);

    void insert(const TreeItem& item);
    void remove(std::uint32_t item);
    /// Gives items that are in the tree new boxes. Subtrees whose items all move, and stay together, are kept whole.
    void move_all(std::span<const TreeItem> items);
    /// Gives every item a new box, and keeps the tree's shape. That suits a change of scale, and not things moving
    /// apart.
    void refit_all(const std::function<Box(std::uint32_t item)>& box_of);

    [[nodiscard]] bool empty() const { return nodes_[root()].used == 0; }
    [[nodiscard]] bool contains(std::uint32_t item) const { return item < places_.size() && places_[item].node() != 0; }
    [[nodiscard]] const Node& node(std::uint32_t index) const { return nodes_[index]; }
    [[nodiscard]] std::size_t node_count() const { return nodes_.size(); }
    [[nodiscard]] Place place_of(std::uint32_t item) const { return places_[item]; }
    [[nodiscard]] Box box(Place place) const { return nodes_[place.node()].box(place.lane()); }

    [[nodiscard]] Entry entry_at(Place place) const {
        const Node& node = nodes_[place.node()];
        return {node.box(place.lane()), node.children[place.lane()], node.holds_item(place.lane())};
    }

private:
    friend class TreeBuilder;
    friend class SubtreeMover;

    [[nodiscard]] std::uint32_t root() const { return nodes_[0].children[0]; }
    [[nodiscard]] Entry entry_for(std::uint32_t node) const { return {nodes_[node].enclosing_box(), node, false}; }
    [[nodiscard]] unsigned height_of(const Entry& entry) const {
        return entry.is_item ? 0 : nodes_[entry.child].height;
    }

    std::uint32_t new_node();
    void free_node(std::uint32_t node);
    void attach(const Entry& entry);
    void detach(Place place);
    void put(std::uint32_t node, const Entry& entry);
    void clear(Place place);
    void add(std::uint32_t node, Entry entry);
    [[nodiscard]] bool hand_over(std::uint32_t node, const Entry& extra);
    [[nodiscard]] std::optional<Entry> overflow(std::uint32_t node, const Entry& extra);
    Entry new_node_of(std::span<const Entry> entries);
    void grow_root(const Entry& beside_old_root);
    void enlarge(std::uint32_t node, const Box& box);
    void refit_below(Place place, const std::function<Box(std::uint32_t item)>& box_of);
    void dissolve(std::uint32_t node);
    void refit(std::uint32_t node);
    void limit_height();

    ChunkedArray<Node> nodes_;
    std::vector<std::uint32_t> free_nodes_;
    ChunkedArray<Place> places_;     ///< By item.
    std::uint32_t latest_node_ = 0;  ///< Where the last item went; 0 once a removal may have dissolved that.
};

/// Items that searches pass over, good until the tree next changes. A node whose items are all hidden is hidden as a
/// whole, so a dragged castle costs its own drag nothing.
class Hidden {
public:
    Hidden() = default;
    Hidden(const Tree& tree, std::span<const std::uint32_t> items);

    [[nodiscard]] unsigned lanes_of(std::uint32_t node) const { return lanes_.empty() ? 0 : lanes_[node]; }

private:
    std::vector<std::uint8_t> lanes_;
};

}  // namespace trowel
