#pragma once

#include "rules/plan.hpp"

#include <trowel/rules/judge.hpp>

namespace trowel {

/// The access table's detail where all that is outside the areas is closed.
inline constexpr std::string_view closed_land_detail = "Nobody builds on open land";

/// Whether a player may write the plan's areas and blueprints. Its edits of objects are asked about one by one.
[[nodiscard]] std::optional<Refusal> check_authority(const Rules& rules, const World& world, PlayerId player,
                                                     const Plan& plan);

/// Whether the player is on the area's list of guests, in the team that it admits, or a teammate of its owner.
[[nodiscard]] bool is_guest_of(const World& world, const Area& area, PlayerId player);

/// Whether an area lets the player put things down.
[[nodiscard]] bool lets_place(const World& world, const Area& area, PlayerId player);

/// Why access, with the game's hook, would not let the player place an object where it now stands.
[[nodiscard]] std::optional<Refusal> check_may_place_at(const Rules& rules, const World& world, PlayerId player,
                                                        ObjectId id, WorkMeter& meter);

/// Whether a stored piece is in the storage of the player, of their team or of the world.
[[nodiscard]] bool may_open_storage(const World& world, PlayerId player, const Piece& piece);

// In visibility.cpp.

/// Who sees the trait by its rules. A trait with an audience of one player counts as everyone's here.
[[nodiscard]] SeenBy seen_by_of(const Game& game, const TraitKey& key);

/// Whether the player sees a trait with this `Trait::audience`, whoever the holder's builders are.
[[nodiscard]] bool is_shown_to(const Game& game, const TraitKey& key, PlayerId audience, PlayerId player);

/// Whether access, with the game's hook, would let the player take the object from where it stands. The game, which is
/// `none`, may move anything.
[[nodiscard]] bool may_move(const Rules& rules, const World& world, PlayerId player, ObjectId id, WorkMeter& meter);

/// An undo's traits are not in its plan when that is tried, so this one is judged apart.
[[nodiscard]] std::optional<Refusal> check_time_of_day_reversal(const Rules& rules, const World& world, PlayerId player,
                                                                std::span<const Change<TraitKey, Trait>> traits);

}  // namespace trowel
