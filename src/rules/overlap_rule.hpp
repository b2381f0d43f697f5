#pragma once

#include "rules/plan.hpp"

namespace trowel {

/// Whether an edit puts its object where it has not been, so that it needs clearance.
[[nodiscard]] inline bool takes_new_space(const Edit& edit) {
    return edit.put_down() != nullptr && edit.action != Action::alter && edit.action != Action::repair;
}

/// For a game in which parts may not overlap: `blocked` if the plan would make a part overlap another object. Its own
/// objects keep the overlaps that they have with each other. Nothing once the meter is exhausted.
[[nodiscard]] std::optional<Refusal> check_overlaps(const World& world, const Plan& plan,
                                                    std::span<const ObjectId> edited, WorkMeter& meter);

}  // namespace trowel
