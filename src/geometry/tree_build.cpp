#include "geometry/tree.hpp"
#include "geometry/tree_split.hpp"

#include <algorithm>

namespace trowel {

/// Builds a tree from the top down, halving the largest group until a node's lanes are taken.
class TreeBuilder {
public:
    TreeBuilder(Tree& tree, std::vector<TreeItem> items, Tree::Build build) : tree_(tree), items_(std::move(items)) {
        if (build == Tree::Build::quick) {
            codes_ = sort_by_morton_code(items_);
        }
    }

    void build() {
        std::uint32_t last_item = 0;
        for (const TreeItem& item : items_) {
            last_item = std::max(last_item, item.item);
        }
        tree_.places_.resize(last_item + 1);
        tree_.nodes_.reserve(items_.size() / 4 + 2);
        const std::uint32_t above_root = tree_.new_node();
        tree_.put(above_root, build_node(items_, 2));
    }

private:
    using Group = std::span<TreeItem>;

    /// Below this depth groups are simply halved, which bounds the height however lopsided the items are.
    static constexpr unsigned careful_depth = Tree::max_height / 2;

    Tree::Entry build_node(Group items, unsigned depth) {
        tree_.height_ = std::max(tree_.height_, depth);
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
                tree_.put(node, {item.box, item.item, true});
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
            const std::size_t cut = depth < careful_depth ? split(largest) : largest.size() / 2;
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
    std::vector<std::uint32_t> codes_;  ///< Empty in a thorough build.
};

Tree::Tree(std::vector<TreeItem> items, Build build) {
    TreeBuilder(*this, std::move(items), build).build();
}

}  // namespace trowel
