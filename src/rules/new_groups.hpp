#pragma once

#include <trowel/world/ids.hpp>

#include <map>

namespace trowel {

/// Gives a new group for each old one.
class NewGroups {
public:
    explicit NewGroups(GroupId last) : last_(last) {}

    [[nodiscard]] GroupId last() const { return last_; }

    [[nodiscard]] GroupId take() {
        last_ = GroupId{static_cast<std::uint32_t>(last_) + 1};
        return last_;
    }

    /// None stays none.
    [[nodiscard]] GroupId in_place_of(GroupId old) {
        if (!given_.contains(old)) {
            given_[old] = take();
        }
        return given_[old];
    }

private:
    GroupId last_;
    std::map<GroupId, GroupId> given_{{GroupId::none, GroupId::none}};
};

}  // namespace trowel
