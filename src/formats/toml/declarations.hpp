#pragma once

#include "formats/toml/section.hpp"

// The tables in which a game declares its teams, its verbs and its traits.
namespace trowel::game_file {

void read_teams(Section& section, Game& game);
void read_verbs(Section& section, Game& game);
void read_trait_rules(Section& section, Game& game);

/// Drops, with a complaint, the verbs of a piece that the game has not declared.
void check_verbs_of(Section& section, PieceKind& kind, const Game& game);

/// Reads `script` from `[rules]`.
void read_script_path(Section& section, Game& game);

}  // namespace trowel::game_file
