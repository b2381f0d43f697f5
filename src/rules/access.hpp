#pragma once

#include <trowel/rules/judge.hpp>

namespace trowel {

/// Whether a player may ask for this kind of command at all. The edits of objects are then asked about one by one.
[[nodiscard]] std::optional<Refusal> check_authority(const Rules& rules, const World& world, PlayerId player,
                                                     const Command& command, const Plan& plan);

/// Whether an area lets the player put things down.
[[nodiscard]] bool lets_place(const Area& area, PlayerId player);

}  // namespace trowel
