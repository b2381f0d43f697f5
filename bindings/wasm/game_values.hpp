#pragma once

#include "values.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/tools/editor.hpp>

// A game, and what a player has in it, as the plain JavaScript values that bindings/js/game.ts declares.
namespace trowel::wasm {

[[nodiscard]] val game_to_js(const Game& game);
[[nodiscard]] val area_to_js(ObjectId id, const Area& area, const EditSession& session);
[[nodiscard]] val holdings_to_js(const EditSession& session);
[[nodiscard]] val blueprints_to_js(const Replica& replica);
[[nodiscard]] val selection_to_js(const Editor& editor);

}  // namespace trowel::wasm
