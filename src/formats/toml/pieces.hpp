#pragma once

#include "formats/toml/section.hpp"
#include "formats/toml/structure.hpp"

namespace trowel::game_file {

/// `[pieces]`, into the game's palette and its economy.
void read_pieces(Section& pieces, Game& game, const SupportMaterials& materials, const ModelCheck& check_model);

/// A shape and its look. `place_key` names the key that gives its centre.
[[nodiscard]] Part read_part(Section& section, std::string_view place_key);

}  // namespace trowel::game_file
