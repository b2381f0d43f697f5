#pragma once

#include "geometry/tree.hpp"

// The choices that keep a tree good while it is edited. Each goes by area, which is how often a query meets a box.
namespace trowel {

/// The node where a new box adds the least area, among those that are taller than `height`, or else the root. Builders
/// go on where they left off, so it looks no further from the node `near` than it must. The tree is not empty.
[[nodiscard]] std::uint32_t cheapest_node_for(const Box& box, unsigned height, const Tree& tree, std::uint32_t near);

/// Reorders the nine entries of an overfull node, and answers where to cut them into the two groups of least area.
[[nodiscard]] std::size_t order_for_split(std::span<Tree::Entry, lane_count + 1> entries);

/// Brings about half of two or more entries to the front, that lie close together, and answers how many.
[[nodiscard]] std::size_t gather_closest(std::span<Tree::Entry> entries);

/// One of a full node's entries, and the sibling that is to take it.
struct Handover {
    std::size_t entry;
    std::uint32_t sibling;
};

/// Nothing if no sibling has room, or a split would make a better tree. `is_run` says that the last item went to the
/// same node.
[[nodiscard]] std::optional<Handover> cheapest_handover(std::span<const Tree::Entry, lane_count + 1> entries,
                                                        const Tree& tree, std::uint32_t full_node, bool is_run);

}  // namespace trowel
