#pragma once

#include <trowel/rules/game.hpp>
#include <trowel/world/world.hpp>

// Scripts that restore what they were written from. The same world always gives the same bytes.
namespace trowel::json {

[[nodiscard]] std::string script_of(const World& world, const Game& game);
/// Without ids, and placed by nobody.
[[nodiscard]] std::string script_of(const Build& build, const Game& game);

}  // namespace trowel::json
