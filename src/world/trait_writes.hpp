#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

/// Whether the world, the player, the team, the object or the area is there to have traits.
[[nodiscard]] bool exists(const World& world, const Holder& holder);

/// A player's traits are for their page alone, and so are those of a piece in their storage.
[[nodiscard]] PlayerId audience_of(const World& world, const Holder& holder);

/// Nothing if the holder does not exist, or the name or the value is past its limit.
[[nodiscard]] std::optional<Write<TraitKey, Trait>> trait_write(const World& world, const TraitKey& key,
                                                                const std::optional<TraitValue>& value);

/// Nothing if the trait is a text, or the amount is past the limit of a trait.
[[nodiscard]] std::optional<TraitValue> trait_plus(const World& world, const TraitKey& key, std::int64_t amount);

/// The world's trait for the second of the day at which the clock was zero, once an owner has set the time.
/// `World::traits_of` leaves it out.
inline constexpr const char* day_start_trait = "trowel:day_start";

}  // namespace trowel
