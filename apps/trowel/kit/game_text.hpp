#pragma once

#include "kit/piece_guess.hpp"

// What `trowel kit` writes into a game file.
namespace trowel::app {

/// To four decimals, with no zeros after the last digit.
[[nodiscard]] std::string number_text(double number);

/// The start of a new game file, with a character that can climb steps of this height.
[[nodiscard]] std::string settings_text(const std::string& name, const KitMeasures& measures, double highest_step);

/// A `[pieces.NAME]` table, with a blank line before it and its doubts as comments.
[[nodiscard]] std::string piece_text(const PieceGuess& guess);

/// The height of the character of a new game, which must fit the kit's doorways.
[[nodiscard]] inline double character_height_for(const KitMeasures& measures) {
    return measures.level_height * (measures.is_modular ? 0.5 : 0.8);
}

/// No character is given a step that is more than this share of its height.
inline constexpr double greatest_step_share = 0.6;

}  // namespace trowel::app
