#pragma once

#include "geometry/tree.hpp"

// The two ways in which a bulk build divides items. Each answers how many items go in the first group, which is at
// least one and not all.
namespace trowel {

/// Reorders two or more items into the two groups that are cheapest to search.
[[nodiscard]] std::size_t split_by_area(std::span<TreeItem> items);

/// Sorts the items along a Morton curve, and answers their codes in that order.
[[nodiscard]] std::vector<std::uint32_t> sort_by_morton_code(std::vector<TreeItem>& items);

/// By their numbers alone.
[[nodiscard]] std::size_t split_in_half(std::span<TreeItem> items);

/// Divides two or more sorted codes where the curve crosses its widest gap.
[[nodiscard]] std::size_t split_by_code(std::span<const std::uint32_t> codes);

/// Where a stable sort would put one of a few keys. Counting has no branch to mispredict, and so beats sorting them.
[[nodiscard]] inline std::size_t place_in_order(std::span<const float> keys, std::size_t index) {
    unsigned place = 0;
    for (const float earlier : keys.first(index)) {
        place += static_cast<unsigned>(earlier <= keys[index]);
    }
    for (const float later : keys.subspan(index)) {
        place += static_cast<unsigned>(later < keys[index]);
    }
    return place;
}

}  // namespace trowel
