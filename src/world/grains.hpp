#pragma once

#include <cmath>
#include <cstdint>

// The whole numbers in which a part's size, transparency and reflectance are kept and sent.
namespace trowel {

inline constexpr double size_grains = 1e6;
inline constexpr double share_grains = 1e4;

/// For a value that is not negative, and fits.
template <class Whole>
[[nodiscard]] Whole count_grains(double value, double grains) {
    return static_cast<Whole>(std::nearbyint(value * grains));
}

}  // namespace trowel
