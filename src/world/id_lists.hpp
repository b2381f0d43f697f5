#pragma once

#include <trowel/world/ids.hpp>

#include <algorithm>

namespace trowel {

/// The id at the same place in `to`, if `id` is in `from`; otherwise `id` itself.
[[nodiscard]] inline ObjectId renamed(ObjectId id, const IdRange& from, const IdRange& to) {
    const std::uint64_t index = static_cast<std::uint64_t>(id) - static_cast<std::uint64_t>(from.first);
    return index < from.count && index < to.count ? to[index] : id;
}

template <class Id>
void sort_and_drop_repeats(std::vector<Id>& ids) {
    if (!std::ranges::is_sorted(ids)) {
        std::ranges::sort(ids);
    }
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

}  // namespace trowel
