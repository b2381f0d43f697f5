#pragma once

#include <trowel/world/group_path.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace trowel {

/// Keeps each group path once, for as long as it is used, so that an object's groups take four bytes. The empty path
/// has the number 0.
class GroupPathTable {
public:
    /// For an object's `group`, and its `detailed_path_of`.
    [[nodiscard]] std::uint32_t acquire(GroupId outermost, const GroupPath& detailed);
    void release(std::uint32_t number);

    [[nodiscard]] const GroupPath& operator[](std::uint32_t number) const { return entries_[number].path; }

private:
    struct Entry {
        GroupPath path{};
        std::uint32_t count = 0;
    };

    std::vector<Entry> entries_ = std::vector<Entry>(1);
    std::unordered_multimap<GroupId, std::uint32_t> by_innermost_;
    std::vector<std::uint32_t> free_numbers_;
};

}  // namespace trowel
