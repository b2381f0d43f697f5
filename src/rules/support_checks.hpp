#pragma once

#include "rules/plan.hpp"

namespace trowel {

/// `unsupported` if a piece that the plan puts down would have no support. The work is counted, and has no limit.
[[nodiscard]] std::optional<Refusal> check_support(const World& world, const Plan& plan, WorkMeter& meter);

/// What is wrong with a plan that must leave everything standing. Both lists are in ascending order.
struct SupportFaults {
    std::vector<ObjectId> unsupported{};  ///< The pieces that it puts down with no support.
    /// The pieces through which support now reaches those that it would bring down, whether or not it edits them.
    std::vector<ObjectId> needed{};
};

[[nodiscard]] SupportFaults find_support_faults(const World& world, const Plan& plan);

}  // namespace trowel
