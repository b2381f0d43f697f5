#pragma once

#include <trowel/world/object.hpp>

#include <cstdint>
#include <map>
#include <utility>

namespace trowel {

/// Gives a new group for each old one, with its name and its place among the others.
class NewGroups {
public:
    explicit NewGroups(GroupId last) : last_(last) {}

    [[nodiscard]] GroupId last() const { return last_; }

    [[nodiscard]] GroupId take() {
        last_ = GroupId{static_cast<std::uint32_t>(last_) + 1};
        return last_;
    }

    void renumber(Object& object) {
        if (group_of(object) != GroupId::none) {
            set_group_path(object, in_place_of(group_path_of(object)));
        }
    }

private:
    /// A client may send paths that disagree. Going by the parent too makes a tree of any of them.
    [[nodiscard]] const GroupPath& in_place_of(const GroupPath& old) {
        if (old.empty()) {
            static const GroupPath none;
            return none;
        }
        const GroupPath& parent = in_place_of(old.parent());
        GroupPath& given = given_[{parent.id(), old.id()}];
        if (given.empty()) {
            given = GroupPath(parent, take(), old.name());
        }
        return given;
    }

    GroupId last_;
    std::map<std::pair<GroupId, GroupId>, GroupPath> given_;  ///< By the new parent and the old id.
};

}  // namespace trowel
