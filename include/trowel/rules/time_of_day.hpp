#pragma once

#include <trowel/rules/game.hpp>
#include <trowel/world/world.hpp>

namespace trowel {

/// The time of day in hours, from 0 up to 24, to the second. It goes by `Game::sky`, the world's clock, and the last
/// `SetTimeOfDay`.
[[nodiscard]] double time_of_day(const Game& game, const World& world);

}  // namespace trowel
