#pragma once

#include "rules/plan.hpp"

#include <trowel/rules/judge.hpp>

namespace trowel {

/// Steps 2 to 7 of the pipeline, for a plan that makes sense.
[[nodiscard]] std::optional<Refusal> try_plan(const Rules& rules, const World& world, const Actor& actor,
                                              const Plan& plan, WorkMeter& meter);

}  // namespace trowel
