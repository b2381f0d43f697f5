#pragma once

#include <trowel/rules/judge.hpp>

namespace trowel {

/// Whether a player who has joined may ask for the command, and make these writes with it.
[[nodiscard]] std::optional<Refusal> check_access(const Rules& rules, const World& world, PlayerId player,
                                                  const Command& command, const Writes& writes);

}  // namespace trowel
