#pragma once

#include <trowel/rules/judge.hpp>
#include "rules/plan.hpp"

namespace trowel {

/// Steps 2 to 7 of the pipeline, for a plan that makes sense.
[[nodiscard]] std::optional<Refusal> try_plan(const Rules& rules, const World& world, const Actor& actor,
                                              const Plan& plan);

}  // namespace trowel
