#pragma once

#include <trowel/world/ids.hpp>

#include <cstddef>
#include <memory>
#include <string>

namespace trowel {

inline constexpr std::size_t max_group_depth = 32;  ///< The most groups that one object may be in.

/// A group and its name, with the groups that it is nested in. It never changes, and copies share their data.
class GroupPath {
public:
    /// The empty path, which is in no group.
    GroupPath() = default;
    /// A group within `parent`, or with an empty parent an outermost group.
    GroupPath(GroupPath parent, GroupId id, std::string name = {});

    [[nodiscard]] bool empty() const { return node_ == nullptr; }
    /// How many groups the path has.
    [[nodiscard]] std::size_t depth() const;
    /// The innermost group; none if the path is empty.
    [[nodiscard]] GroupId id() const;
    /// The innermost group's name.
    [[nodiscard]] const std::string& name() const;
    /// The path without its innermost group.
    [[nodiscard]] const GroupPath& parent() const;
    [[nodiscard]] GroupId outermost() const;

    /// The path's outer groups, up to this many.
    [[nodiscard]] const GroupPath& first(std::size_t count) const;
    /// The path as far as this group; empty if the group is not in it.
    [[nodiscard]] const GroupPath& as_far_as(GroupId group) const;

    /// Whether the path is valid: within `max_group_depth`, with no id twice or none, and no name over 100 bytes.
    [[nodiscard]] bool is_sound() const;

    bool operator==(const GroupPath& other) const { return node_ == other.node_ || has_same_groups(other); }

private:
    struct Node;

    [[nodiscard]] bool has_same_groups(const GroupPath& other) const;

    std::shared_ptr<const Node> node_;
};

}  // namespace trowel
