#pragma once

#include <trowel/rules/judge.hpp>

namespace trowel {

/// The pipeline's first step: works out what a command would write, and refuses one that makes no sense.
[[nodiscard]] Result<Plan> plan_request(const World& world, const Actor& actor, const Command& command,
                                        ObjectId first_id);

}  // namespace trowel
