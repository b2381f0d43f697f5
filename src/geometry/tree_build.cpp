#include "geometry/tree.hpp"
#include "geometry/tree_split.hpp"

#include <algorithm>

namespace trowel {

/// Builds a tree from the top down, halving the largest group until a node's lanes are taken.
class TreeBuilder {
public:
    explicit TreeBuilder(Tree& tree) : tree_(tree) {}

    void build(std::vector<TreeItem> items, Tree::Build build) {
        std::uint32_t last_item = 0;
        for (const TreeItem& item : items) {
            last_item = std::max(last_item, item.item);
        }
        tree_.places_.grow_to(last_item + 1);
        const std::uint32_t above_root = tree_.new_node();
        items_ = std::move(items);
        if (build == Tree::Build::quick && items_.size() > clump_size) {
            replace_items_with_clumps();
        }
        tree_.put(above_root, build_node(items_, 2));
    }

private:
    using Group = std::span<TreeItem>;

    static constexpr std::size_t clump_size = std::size_t{lane_count} * lane_count;

    /// Below this depth groups are simply halved, which bounds the height however lopsided the items are.
    static constexpr unsigned careful_depth = Tree::max_height / 2;

    /// Builds the lowest levels in Morton order. They are most of the work, and those above matter most to a search.
    void replace_items_with_clumps() {
        codes_ = sort_by_morton_code(items_);
        std::vector<TreeItem> clumps;
        gather_clumps(items_, clumps);
        for (const TreeItem& clump : clumps) {
            levels_below_ = std::max<unsigned>(levels_below_, tree_.node(clump.item).height);
        }
        codes_.clear();
        items_ = std::move(clumps);
    }

    void gather_clumps(Group items, std::vector<TreeItem>& clumps) {
        if (items.size() <= clump_size) {
            const Tree::Entry clump = build_node(items, 1);
            clumps.push_back({clump.box, clump.child});
            return;
        }
        const std::size_t cut = split(items);
        gather_clumps(items.first(cut), clumps);
        gather_clumps(items.subspan(cut), clumps);
    }

    Tree::Entry build_node(Group items, unsigned depth) {
        const std::uint32_t node = tree_.new_node();
        std::array<Group, lane_count> storage{items};
        const std::span<Group> groups = divide(storage, depth);
        std::size_t spare_lanes = lane_count - groups.size();
        for (const Group group : groups) {
            if (group.size() > spare_lanes + 1) {
                tree_.put(node, build_node(group, depth + 1));
                continue;
            }
            spare_lanes = spare_lanes + 1 - group.size();
            for (const TreeItem& item : group) {
                tree_.put(node, {item.box, item.item, levels_below_ == 0});
            }
        }
        return tree_.entry_for(node);
    }

    /// Divides the first group until there are eight, or each fits one node.
    std::span<Group> divide(std::span<Group> groups, unsigned depth) {
        std::size_t count = 1;
        for (; count < groups.size(); ++count) {
            Group& largest = *std::ranges::max_element(groups.first(count), {}, &Group::size);
            if (largest.size() <= lane_count) {
                break;
            }
            const std::size_t cut = depth + levels_below_ < careful_depth ? split(largest) : split_in_half(largest);
            groups[count] = largest.subspan(cut);
            largest = largest.first(cut);
        }
        return groups.first(count);
    }

    std::size_t split(Group group) {
        if (codes_.empty()) {
            return split_by_area(group);
        }
        const auto start = static_cast<std::size_t>(group.data() - items_.data());
        return split_by_code(std::span(codes_).subspan(start, group.size()));
    }

    Tree& tree_;
    std::vector<TreeItem> items_;
    std::vector<std::uint32_t> codes_;  ///< Empty unless clumps are being built.
    unsigned levels_below_ = 0;         ///< Above zero once each of `items_` is a clump's node.
};

Tree::Tree(std::vector<TreeItem> items, Build build) {
    TreeBuilder(*this).build(std::move(items), build);
}

}  // namespace trowel
