#pragma once

#include "geometry/box.hpp"
#include "world/id_map.hpp"

#include <span>
#include <vector>

namespace trowel {

/// Floats are fine enough within a cube of this size. Regions are centred on its multiples, so that a build at the
/// origin is not cut in eight.
inline constexpr double region_size = 1024;

/// A key starts with this many bits of a position's Morton code, which halve the region along x, z and y by turns.
inline constexpr int position_bits = 39;

/// The position is within its region. The rest of the key tells apart objects that share one spot.
[[nodiscard]] std::uint64_t drawn_key(const Vec3& position, ObjectId id);

using LookId = std::uint16_t;

/// An object's instances of one look.
struct DrawnMember {
    /// In place of a material, for what can hardly be seen.
    static constexpr std::uint8_t invisible = 0xFF;

    std::uint64_t key;
    ObjectId id;
    Box box;  ///< Round the whole object, within its region.
    std::array<std::uint8_t, 3> color;
    std::uint8_t material;
    LookId look;
    std::uint16_t instances;
};

/// Both ends are included.
struct KeyRange {
    std::uint64_t first = 0;
    std::uint64_t last = ~std::uint64_t{0};

    bool operator==(const KeyRange&) const = default;
};

/// Binary tries of what is drawn, one for each region. A node is a cell of its region, so it covers the same ground
/// whatever is built, and in whatever order.
class DrawnTrie {
public:
    using NodeId = std::uint32_t;

    struct LookCount {
        LookId look;
        std::size_t instances;
    };

    struct Node {
        NodeId root = 0;
        NodeId parent = 0;
        KeyRange range{};
        std::array<NodeId, 2> children{};    ///< Both are 0 in a leaf.
        std::vector<DrawnMember> members{};  ///< A leaf's, in the order of their keys and then their ids.

        // These sum up all that is below it, as of the last `refresh`.
        bool is_stale = true;
        std::size_t count = 0;
        Box spread{};                    ///< Round the members' centres.
        float area = 0;                  ///< Of the members' boxes.
        std::vector<LookCount> looks{};  ///< In ascending order.

        [[nodiscard]] bool is_leaf() const { return children[0] == 0; }
    };

    [[nodiscard]] const Node& operator[](NodeId node) const { return nodes_[node]; }

    [[nodiscard]] NodeId add_root();
    /// Frees a root that `refresh` has found to hold nothing.
    void remove_root(NodeId root) { free_nodes_.push_back(root); }

    /// The members are all of one object's, and it is in no trie.
    void insert(NodeId root, std::span<const DrawnMember> members);
    /// Moves the object's members to `erased`, and answers their root; 0 if it has none.
    NodeId erase(ObjectId id, std::vector<DrawnMember>& erased);
    void refresh(NodeId id);

    /// In the order of their keys.
    template <class Visit>
    void for_each_member(NodeId node, const Visit& visit) const {
        for (const DrawnMember& member : nodes_[node].members) {
            visit(member);
        }
        if (!nodes_[node].is_leaf()) {
            for_each_member(nodes_[node].children[0], visit);
            for_each_member(nodes_[node].children[1], visit);
        }
    }

private:
    [[nodiscard]] NodeId add_node(Node node);
    void give(NodeId leaf, std::span<const DrawnMember> members);
    void split_if_full(NodeId leaf);
    void join_children(NodeId node);

    std::vector<Node> nodes_ = std::vector<Node>(1);  ///< The first is not used.
    std::vector<NodeId> free_nodes_;
    IdMap leaves_;
};

}  // namespace trowel
