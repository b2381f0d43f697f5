#pragma once

#include <trowel/geometry/solid.hpp>

namespace trowel {

/// The least distance that one of two overlapping solids must move for them only to touch. It is exact for flat-sided
/// shapes, and never too small for round ones.
[[nodiscard]] double penetration_depth(const Solid& first, const Solid& second);

}  // namespace trowel
