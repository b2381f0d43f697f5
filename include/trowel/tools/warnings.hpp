#pragma once

#include <trowel/rules/edit_session.hpp>

// What a player should be told about an edit that is allowed, but that they may not mean.
namespace trowel {

/// What a command would do to claims. A command that would be refused loses nothing.
[[nodiscard]] ClaimLoss claim_loss_of(const EditSession& session, const Command& command);

/// Whether something with these bounds is wholly under the ground, where it cannot be seen or pointed at.
[[nodiscard]] bool is_underground(const World& world, const Bounds& bounds);

}  // namespace trowel
