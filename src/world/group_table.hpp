#pragma once

#include <trowel/world/ids.hpp>

#include <algorithm>
#include <map>
#include <span>

namespace trowel {

/// Finds the members of a group, at any depth.
class GroupTable {
public:
    /// In ascending order.
    [[nodiscard]] std::span<const ObjectId> members_of(GroupId group) const;
    [[nodiscard]] std::vector<GroupId> ids() const;
    [[nodiscard]] GroupId last() const { return last_; }

    /// Takes effect at `flush_removals`, so that emptying a large group is one pass and not one for each member.
    void note_coming_or_going(ObjectId id, GroupId group);
    /// Raises `last` to at least this.
    void reserve(GroupId group) { last_ = std::max(last_, group); }
    void flush_removals();

private:
    std::map<GroupId, std::vector<ObjectId>> members_;
    /// For each group, who has come or gone. The two alternate, so an id that is here twice has done neither.
    std::map<GroupId, std::vector<ObjectId>> toggled_;
    GroupId last_ = GroupId::none;
};

}  // namespace trowel
