#pragma once

#include "geometry/tree.hpp"

// The choices that keep a tree good while it is edited. Each goes by area, which is how often a query meets a box.
namespace trowel {

/// The node where a new box adds the least area. Builders go on where they left off, so it looks no further from the
/// node `near` than it must. The tree is not empty.
[[nodiscard]] std::uint32_t cheapest_node_for(const Box& box, const Tree& tree, std::uint32_t near);

/// Reorders the nine entries of an overfull node, and answers where to cut them into the two groups of least area.
[[nodiscard]] std::size_t order_for_split(std::span<Tree::Entry, lane_count + 1> entries);

/// Brings about half of two or more entries to the front, that lie close together, and answers how many.
[[nodiscard]] std::size_t gather_closest(std::span<Tree::Entry> entries);

}  // namespace trowel
