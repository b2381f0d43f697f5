#pragma once

#include <trowel/geometry/math.hpp>

#include <cmath>
#include <cstdint>

// The whole numbers in which a part's position, size, transparency and reflectance are kept and sent.
namespace trowel {

/// Positions are kept in whole grains. The grain is decimal and far coarser than a double's rounding, so 0.1 + 0.2 is
/// 0.3, and a move followed by its opposite gives back the same bits.
inline constexpr double grains_per_unit = 1e9;

[[nodiscard]] inline double quantize(double length) {
    // Adding zero turns -0 into 0.
    return std::nearbyint(length * grains_per_unit) / grains_per_unit + 0.0;
}

[[nodiscard]] inline Vec3 quantize(const Vec3& vector) {
    return {quantize(vector.x), quantize(vector.y), quantize(vector.z)};
}

inline constexpr double size_grains = 1e6;
inline constexpr double share_grains = 1e4;

/// For a value that is not negative, and fits.
template <class Whole>
[[nodiscard]] Whole count_grains(double value, double grains) {
    return static_cast<Whole>(std::nearbyint(value * grains));
}

}  // namespace trowel
