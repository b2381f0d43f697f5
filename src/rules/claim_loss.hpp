#pragma once

#include "rules/plan.hpp"

namespace trowel {

/// The answer to an edit that waits for its player to say that they mean it.
[[nodiscard]] inline Refusal awaiting_confirmation() {
    return Refusal(Reason::not_allowed, "That has yet to be confirmed");
}

/// Of edits that come with these writes of areas. Both are in ascending order.
[[nodiscard]] ClaimLoss claim_loss_of(const World& world, std::span<const Edit> edits,
                                      std::span<const Write<ObjectId, Area>> areas, WorkMeter& meter);

}  // namespace trowel
