#include "world/group_table.hpp"

#include <utility>

namespace trowel {

std::span<const ObjectId> GroupTable::members_of(GroupId group) const {
    const auto found = members_.find(group);
    return found == members_.end() ? std::span<const ObjectId>() : found->second;
}

void GroupTable::note_move(ObjectId id, GroupId from, GroupId to) {
    for (const GroupId group : {from, to}) {
        if (from != to && group != GroupId::none) {
            toggled_[group].push_back(id);
        }
    }
    last_ = std::max(last_, to);
}

void GroupTable::settle() {
    for (auto& [group, ids] : std::exchange(toggled_, {})) {
        std::vector<ObjectId>& members = members_[group];
        ids.insert(ids.end(), members.begin(), members.end());
        std::ranges::sort(ids);
        members.clear();
        for (const ObjectId id : ids) {
            if (!members.empty() && members.back() == id) {
                members.pop_back();
            } else {
                members.push_back(id);
            }
        }
        if (members.empty()) {
            members_.erase(group);
        }
    }
}

}  // namespace trowel
