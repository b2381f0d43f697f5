#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/world/world.hpp>

namespace trowel {

/// How a command names this group. If the world has no such group, the reference names none.
[[nodiscard]] GroupReference reference_to(const World& world, GroupId group);

/// The group that a reference names, as a path; empty if there is none.
[[nodiscard]] const GroupPath& group_path_of(const World& world, const GroupReference& group);

/// The command that moves a group into another, or with none out of all that it is in.
[[nodiscard]] Regroup move_group(const World& world, GroupId group, GroupId into);

}  // namespace trowel
