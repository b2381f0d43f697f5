#pragma once

#include <trowel/world/object.hpp>

// A part's or a piece's groups. An object that is in one group with no name needs no `group_path`, and has none.

namespace trowel {

inline constexpr const char* unsound_groups = "Groups nest at most 32 deep, and a name has up to 100 bytes";

/// Whether the path says more than its outermost id does.
[[nodiscard]] inline bool is_detailed(const GroupPath& path) {
    return !path.empty() && (path.depth() > 1 || !path.name().empty());
}

/// The object's `group_path`, unless that says nothing or its `group` has since been set to another.
[[nodiscard]] const GroupPath& detailed_path_of(const auto& object) {
    const GroupPath& path = object.group_path;
    return path.empty() || (is_detailed(path) && path.outermost() == object.group) ? path : path.first(0);
}

[[nodiscard]] inline const GroupPath& detailed_path_of(const Object& object) {
    return std::visit([](const auto& either) -> const GroupPath& { return detailed_path_of(either); }, object);
}

[[nodiscard]] GroupPath whole_path_of(const auto& object) {
    const GroupPath& path = detailed_path_of(object);
    return path.empty() && object.group != GroupId::none ? GroupPath({}, object.group) : path;
}

void put_in_groups(auto& object, const GroupPath& path) {
    object.group = path.outermost();
    object.group_path = is_detailed(path) ? path : GroupPath();
}

[[nodiscard]] bool has_same_groups(const auto& first, const auto& second) {
    return first.group == second.group && detailed_path_of(first) == detailed_path_of(second);
}

/// Calls `visit` with the path to each of a path's groups, from the innermost out.
void for_each_level(const GroupPath& path, auto visit) {
    for (const GroupPath* level = &path; !level->empty(); level = &level->parent()) {
        visit(*level);
    }
}

/// Calls `visit` with the id of each group that the object is in, from the innermost out.
void for_each_group_of(const auto& object, auto visit) {
    if (const GroupPath& path = detailed_path_of(object); !path.empty()) {
        for_each_level(path, [&](const GroupPath& level) { visit(level.id()); });
    } else if (object.group != GroupId::none) {
        visit(object.group);
    }
}

/// Calls `visit` with each group that a change takes its object out of.
void for_each_group_left(const auto& change, auto visit) {
    if (!change.before || (change.after && has_same_groups(*change.before, *change.after))) {
        return;
    }
    const GroupPath kept = change.after ? whole_path_of(*change.after) : GroupPath();
    for_each_group_of(*change.before, [&](GroupId group) {
        if (kept.as_far_as(group).empty()) {
            visit(group);
        }
    });
}

/// The path with another in place of its first `count` groups.
[[nodiscard]] inline GroupPath with_start_replaced(const GroupPath& path, std::size_t count, const GroupPath& start) {
    return path.depth() <= count ? start
                                 : GroupPath(with_start_replaced(path.parent(), count, start), path.id(), path.name());
}

}  // namespace trowel
