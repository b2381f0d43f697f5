#pragma once

#include <trowel/world/obstacles.hpp>

#include <span>

namespace trowel::app {

inline constexpr std::size_t most_fitted_shapes = 32;

struct FitOptions {
    std::size_t most_shapes = most_fitted_shapes;
    double finest = 0.01;       ///< No shape is thinner than this, and detail of about this size is left out.
    double least_gain = 0.004;  ///< The share of the model's box that a cut must free, for each shape that it adds.
};

/// Blocks, wedges and cylinders that hold the triangles, and leave their largest openings free.
///
/// It starts from one shape round everything, and again and again cuts out the empty box that frees the most space for
/// the shapes that it adds. So a doorway goes first, then the space under a table, and then each step of a stair.
[[nodiscard]] std::vector<Solid> fit_collider(std::span<const Triangle> triangles, const FitOptions& options);

}  // namespace trowel::app
