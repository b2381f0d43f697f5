#pragma once

#include "geometry/work_meter.hpp"
#include "rules/plan.hpp"

#include <trowel/rules/motion.hpp>

// What becomes of the pieces that rest on what a command moves or removes.
namespace trowel {

/// Adds an edit for each carried piece, and raises the meter's limit for each. A piece follows what it rests on if that
/// moves rigidly and stays upright, or is mirrored in the `plane`. Otherwise it goes to its placer's storage.
///
/// A piece that still rests on something stays where it is, if what it was on is only reshaped or the plan is a
/// reversal. So an undo changes nothing that the step did not, unless somebody has since built on it.
[[nodiscard]] std::optional<Refusal> add_carried_edits(const Game& game, const World& world,
                                                       const std::optional<MirrorPlane>& plane, Plan& plan,
                                                       WorkMeter& meter);

/// As `checked_targets`, with the pieces that those carry.
[[nodiscard]] Result<std::vector<ObjectId>> targets_with_carried(const World& world, std::vector<ObjectId> ids);

}  // namespace trowel
