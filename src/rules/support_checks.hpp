#pragma once

#include "rules/plan.hpp"

namespace trowel {

/// `unsupported` if a piece that the plan puts down would have no support. The work is counted, and has no limit.
[[nodiscard]] std::optional<Refusal> check_support(const World& world, const Plan& plan, WorkMeter& meter);

}  // namespace trowel
