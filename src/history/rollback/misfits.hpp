#pragma once

#include "history/log_record.hpp"
#include "rules/plan.hpp"

#include <trowel/history/rollback.hpp>

namespace trowel {

/// Why an object or an area cannot be as a plan would have it.
using Misfits = std::map<ObjectId, SkipReason>;

/// Finds the edits of a rollback's plan that would leave the world unsound, or would take away what holds something
/// else up. Leaving those out may make others wrong in turn. `record` is the one that the plan takes back.
///
/// Characters and loose parts are not in the way, or a player could keep a rollback off by standing there.
[[nodiscard]] Misfits find_misfits(const Game& game, const World& world, const Plan& plan, const LogRecord& record);

}  // namespace trowel
