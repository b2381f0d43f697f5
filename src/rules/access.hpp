#pragma once

#include "rules/plan.hpp"

#include <trowel/rules/judge.hpp>

namespace trowel {

/// The access table's detail where all that is outside the areas is closed.
inline constexpr std::string_view closed_land_detail = "Nobody builds on open land";

/// Whether a player may write the plan's areas and blueprints. Its edits of objects are asked about one by one.
[[nodiscard]] std::optional<Refusal> check_authority(const Rules& rules, const World& world, PlayerId player,
                                                     const Plan& plan);

/// Whether an area lets the player put things down.
[[nodiscard]] bool lets_place(const Area& area, PlayerId player);

/// Whether access, with the game's hook, would let the player take the object from where it stands. The game, which is
/// `none`, may move anything.
[[nodiscard]] bool may_move(const Rules& rules, const World& world, PlayerId player, ObjectId id, WorkMeter& meter);

}  // namespace trowel
