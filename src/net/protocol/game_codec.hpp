#pragma once

#include "wire/wire.hpp"

#include <trowel/rules/game.hpp>

namespace trowel::wire {

void write_game(Writer& writer, const Game& game);
/// A game that is not sound is the reader's fault.
[[nodiscard]] Game read_game(Reader& reader);

}  // namespace trowel::wire
