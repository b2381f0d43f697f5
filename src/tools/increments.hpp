#pragma once

#include "world/quantization.hpp"

#include <trowel/world/part.hpp>

namespace trowel {

/// Why the number cannot be an increment, in a line for a person; nothing if it can.
[[nodiscard]] inline std::optional<std::string_view> find_increment_flaw(double increment) {
    if (increment >= 0 && increment <= max_part_size) {
        return std::nullopt;
    }
    return "An increment must be from 0 to 2048";
}

/// The nearest multiple of `increment`. An increment of 0 turns snapping off.
[[nodiscard]] inline double snapped(double length, double increment) {
    // Halves always go up, even after rounding, so the steps are the same on both sides of zero.
    return increment * grains_per_unit < 1 ? length : std::floor(length / increment + 0.5 + 1e-9) * increment;
}

}  // namespace trowel
