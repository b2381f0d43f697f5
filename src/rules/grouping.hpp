#pragma once

#include "rules/plan.hpp"

#include <trowel/rules/command.hpp>

#include <cstdint>

namespace trowel {

/// Mends the plan of an `Ungroup` that has lost some edits. The objects that are left also leave every inner group that
/// has lost a member by this, so that no group is in two places.
void leave_divided_groups(const World& world, Plan& plan);

/// The work of a command that names one member of a group and goes through them all; 0 for any other command.
[[nodiscard]] std::uint64_t steps_for_unnamed_members(const World& world, const Command& command);

}  // namespace trowel
