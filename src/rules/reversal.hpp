#pragma once

#include "rules/plan.hpp"

#include <trowel/rules/judge.hpp>

// Taking back a step. `wanted` goes from what the step left to what it found, with each record once, by ascending id.
namespace trowel {

/// Whether taking it back would destroy what somebody has done since.
[[nodiscard]] bool is_overtaken(const World& world, const Changes& wanted);

/// For a step that is not overtaken. The plan refers to `consequential`, which is as `Outcome` has it.
[[nodiscard]] Result<Plan> judge_reversal(const Rules& rules, const World& world, PlayerId player, Changes wanted,
                                          std::span<const ObjectId> consequential, WorkMeter& meter);

}  // namespace trowel
