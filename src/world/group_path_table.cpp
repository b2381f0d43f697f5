#include "world/group_path_table.hpp"

#include "world/group_paths.hpp"

#include <algorithm>

namespace trowel {

std::uint32_t GroupPathTable::acquire(GroupId outermost, const GroupPath& detailed) {
    if (outermost == GroupId::none) {
        return 0;
    }
    const GroupId innermost = detailed.empty() ? outermost : detailed.id();
    for (auto [known, end] = by_innermost_.equal_range(innermost); known != end; ++known) {
        if (Entry& entry = entries_[known->second];
            detailed.empty() ? !is_detailed(entry.path) : entry.path == detailed) {
            ++entry.count;
            return known->second;
        }
    }

    if (free_numbers_.empty()) {
        free_numbers_.push_back(static_cast<std::uint32_t>(entries_.size()));
        entries_.emplace_back();
    }
    const std::uint32_t number = free_numbers_.back();
    free_numbers_.pop_back();
    entries_[number] = {detailed.empty() ? GroupPath({}, outermost) : detailed, 1};
    by_innermost_.emplace(innermost, number);
    return number;
}

void GroupPathTable::release(std::uint32_t number) {
    if (number == 0 || --entries_[number].count > 0) {
        return;
    }
    const auto [first, last] = by_innermost_.equal_range(entries_[number].path.id());
    by_innermost_.erase(std::find_if(first, last, [&](const auto& known) { return known.second == number; }));
    entries_[number] = {};
    free_numbers_.push_back(number);
}

}  // namespace trowel
