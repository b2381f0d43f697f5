#pragma once

#include <trowel/rules/game.hpp>

// Who may see which traits.
namespace trowel {

/// Whether the player is one of the holder's builders, as `SeenBy` defines them. For an object that stands, the game's
/// `check_access` is asked as if the player were placing it.
[[nodiscard]] bool is_builder_of(const Rules& rules, const World& world, PlayerId player, const Holder& holder);

/// Whether the player's clients may have the trait.
[[nodiscard]] bool may_see(const Rules& rules, const World& world, PlayerId player, const TraitKey& key);

/// Those of `World::traits_of` that the player may see.
[[nodiscard]] Traits visible_traits(const Rules& rules, const World& world, PlayerId player, const Holder& holder);

}  // namespace trowel
