#pragma once

#include <trowel/geometry/math.hpp>

namespace trowel {

inline constexpr double default_increment = 0.5;

/// The nearest multiple of `increment`. An increment of 0 turns snapping off.
[[nodiscard]] inline double snapped(double length, double increment) {
    // Halves always go up, even after rounding, so the steps are the same on both sides of zero.
    return increment * grains_per_unit < 1 ? length : std::floor(length / increment + 0.5 + 1e-9) * increment;
}

}  // namespace trowel
