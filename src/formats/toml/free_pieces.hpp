#pragma once

#include "formats/toml/section.hpp"

#include <trowel/rules/game.hpp>

namespace trowel::game_file {

/// Reads a piece's sockets and what it rests on, once its slot has been read.
void read_contacts(Section& section, PieceKind& kind);

}  // namespace trowel::game_file
