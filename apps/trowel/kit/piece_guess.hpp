#pragma once

#include "kit/kit_measures.hpp"
#include "models/model_file.hpp"

namespace trowel::app {

struct PieceGuess {
    PieceKind kind;
    std::vector<std::string> doubts{};  ///< Each completes a sentence about the piece.
    bool is_stair = false;
};

/// What a model is, and how to fit it to that: all but its collider and its door. The measures are those of the game,
/// and `fit` has the model's path and its scale.
[[nodiscard]] PieceGuess guess_piece(const ModelFile& file, const Words& words, const Model& fit,
                                     const KitMeasures& measures);

}  // namespace trowel::app
