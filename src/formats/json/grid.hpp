#pragma once

#include "formats/json/fields.hpp"

#include <trowel/world/world.hpp>

// Pieces, areas and traits as the fields of a script.
namespace trowel::json {

/// None if the field is left out or empty. A name that nobody has is a bad value.
[[nodiscard]] PlayerId read_player(Fields& fields, const char* name, const World& world);
/// The fields that are given, over `area`. A new area needs its position, its extent and its access.
[[nodiscard]] Area read_area(Fields& fields, const World& world, const std::optional<Area>& area);
[[nodiscard]] TraitKey read_trait_key(Fields& fields, const World& world);

/// The player's name, or null.
[[nodiscard]] Value to_json(PlayerId player, const World& world);
[[nodiscard]] Value to_json(const Cell& cell);
[[nodiscard]] Value to_json(const Piece& piece);
[[nodiscard]] Value to_json(const Area& area, const World& world);
[[nodiscard]] Value to_json(const std::optional<TraitValue>& value);

}  // namespace trowel::json
