#include "world/group_table.hpp"

#include <utility>

namespace trowel {

std::span<const ObjectId> GroupTable::members_of(GroupId group) const {
    const auto found = members_.find(group);
    return found == members_.end() ? std::span<const ObjectId>() : found->second;
}

std::vector<GroupId> GroupTable::ids() const {
    std::vector<GroupId> all(members_.size());
    std::ranges::transform(members_, all.begin(), [](const auto& entry) { return entry.first; });
    return all;
}

void GroupTable::note_coming_or_going(ObjectId id, GroupId group) {
    toggled_[group].push_back(id);
    reserve(group);
}

void GroupTable::flush_removals() {
    if (toggled_.empty()) {
        return;
    }
    for (auto& [group, toggled] : std::exchange(toggled_, {})) {
        std::ranges::sort(toggled);
        std::vector<ObjectId>& members = members_[group];
        const auto earlier = std::ssize(members);
        // One merge and one pass, so that taking one member from a large group does not sort all the others.
        members.insert(members.end(), toggled.begin(), toggled.end());
        std::ranges::inplace_merge(members, members.begin() + earlier);
        std::size_t kept = 0;
        for (const ObjectId id : members) {
            if (kept > 0 && members[kept - 1] == id) {
                --kept;
            } else {
                members[kept++] = id;
            }
        }
        members.resize(kept);
        if (members.empty()) {
            members_.erase(group);
        }
    }
}

}  // namespace trowel
