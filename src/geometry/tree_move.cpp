#include "geometry/tree.hpp"

#include <algorithm>

namespace trowel {

/// Moves many items at once. Taking each out and putting it back would cost ten times as much, and give a worse tree.
class SubtreeMover {
public:
    explicit SubtreeMover(Tree& tree) : tree_(tree) {}

    void move(std::span<const TreeItem> items) {
        const std::vector<Tree::Entry> subtrees = subtrees_of(items);
        for (const Tree::Entry& entry : subtrees) {
            entry.is_item ? tree_.remove(entry.child) : tree_.detach(tree_.nodes_[entry.child].parent);
        }
        for (const TreeItem& item : items) {
            set_new_box(item);
        }
        for (const Tree::Entry& entry : subtrees) {
            if (const std::optional<Compact> whole = entry.is_item ? std::nullopt : refit(entry.child)) {
                loose_.push_back(whole->entry);
            }
        }
        for (const Tree::Entry& entry : loose_) {
            // An item may have been given twice.
            if (entry.is_item && tree_.contains(entry.child)) {
                tree_.remove(entry.child);
            }
            tree_.attach(entry);
        }
        tree_.limit_height();
    }

private:
    /// A subtree whose box is not much more than its items fill. Any other would be in the way of what lies among them.
    struct Compact {
        Tree::Entry entry;
        float area_of_items;
    };

    static constexpr float most_area_for_items = 4;

    /// The largest that hold nothing else, short of the root. An item may be one by itself.
    [[nodiscard]] std::vector<Tree::Entry> subtrees_of(std::span<const TreeItem> items) const {
        std::vector<std::uint32_t> numbers(items.size());
        std::ranges::transform(items, numbers.begin(), &TreeItem::item);
        const Hidden moving(tree_, numbers);
        std::vector<bool> is_seen(tree_.node_count());
        std::vector<Tree::Entry> subtrees;
        for (const std::uint32_t item : numbers) {
            std::uint32_t node = tree_.places_[item].node();
            while (node != tree_.root() && moving.lanes_of(node) == tree_.node(node).used && !is_seen[node]) {
                is_seen[node] = true;
                node = tree_.node(node).parent.node();
            }
            for (unsigned lanes = is_seen[node] ? 0 : moving.lanes_of(node); lanes != 0; lanes &= lanes - 1) {
                subtrees.push_back(tree_.entry_at({node, first_lane(lanes)}));
            }
            is_seen[node] = true;
        }
        return subtrees;
    }

    void set_new_box(const TreeItem& item) {
        if (const Place place = tree_.places_[item.item]; place.node() != 0) {
            tree_.nodes_[place.node()].set_box(place.lane(), item.box);
        } else {
            loose_.push_back({item.box, item.item, true});
        }
    }

    /// Of a detached node. If it is no longer compact it is freed, and what it held is loose.
    [[nodiscard]] std::optional<Compact> refit(std::uint32_t index) {
        Node& node = tree_.nodes_[index];
        unsigned compact = 0;
        float area_of_items = 0;
        for (unsigned lanes = node.used; lanes != 0; lanes &= lanes - 1) {
            const unsigned lane = first_lane(lanes);
            if (node.holds_item(lane)) {
                compact |= 1U << lane;
                area_of_items += node.box(lane).area();
            } else if (const std::optional<Compact> child = refit(node.children[lane])) {
                compact |= 1U << lane;
                area_of_items += child->area_of_items;
                node.set_box(lane, child->entry.box);
            }
        }
        const Tree::Entry entry = tree_.entry_for(index);
        if (compact == node.used && entry.box.area() <= most_area_for_items * area_of_items) {
            return Compact{entry, area_of_items};
        }
        for (; compact != 0; compact &= compact - 1) {
            loose_.push_back(tree_.entry_at({index, first_lane(compact)}));
            if (loose_.back().is_item) {
                tree_.places_[loose_.back().child] = Tree::top;
            }
        }
        tree_.free_node(index);
        return std::nullopt;
    }

    Tree& tree_;
    std::vector<Tree::Entry> loose_;
};

void Tree::move_all(std::span<const TreeItem> items) {
    // Finding subtrees starts with clearing a byte for each node.
    constexpr std::size_t nodes_worth_an_item = 8192;
    if (items.size() > lane_count + node_count() / nodes_worth_an_item) {
        SubtreeMover(*this).move(items);
        return;
    }
    for (const TreeItem& item : items) {
        remove(item.item);
        insert(item);
    }
}

}  // namespace trowel
