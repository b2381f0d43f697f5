#pragma once

#include "formats/toml/section.hpp"

#include <trowel/rules/game.hpp>

// A game file's keys for support, health and upgrades.
namespace trowel::game_file {

using SupportMaterials = std::map<std::string, SupportMaterial>;

/// Reads `[support]`, and the table of each material in it.
[[nodiscard]] SupportMaterials read_support(Section& section, Game& game);

/// Reads a piece's `support` and its own losses, and checks its health.
void read_strength(Section& section, const SupportMaterials& materials, PieceKind& kind);

/// Checks each piece's `upgrades_to`, once the whole palette has been read.
void check_upgrades(Section& pieces, const Grid& grid);

}  // namespace trowel::game_file
