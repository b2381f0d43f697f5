#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>

namespace trowel::app {

/// Throws if no bundled game has the name.
[[nodiscard]] Game find_game(const std::string& name);

/// What a new world of a bundled game starts with under `serve`: the `place_part` lines of its `starter.jsonl`.
[[nodiscard]] PlaceParts read_starter_build(const std::string& name);

}  // namespace trowel::app
