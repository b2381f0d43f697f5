#pragma once

#include "kit/piece_guess.hpp"

namespace trowel::app {

/// Gives a guessed piece its collider, and if it is a door or has one, its hinge.
void fit_piece(ModelFile file, const Words& words, const KitMeasures& measures, PieceGuess& guess);

/// The highest step on the way up the middle of a stair's collider, which rises toward -z.
[[nodiscard]] double highest_step_of(std::span<const Solid> collider);

}  // namespace trowel::app
