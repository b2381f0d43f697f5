#pragma once

#include <trowel/geometry/math.hpp>

#include <stdexcept>

// For a caller's misuse of a public function. A player's input is answered with a refusal instead.
namespace trowel {

/// For misuse that would otherwise corrupt memory or a saved world, so it is checked in every build.
inline void require_argument(bool condition, const char* expectation) {
    if (!condition) {
        throw std::invalid_argument(expectation);
    }
}

/// For `assert`, on paths too hot for a check in every build. A vector that was normalized in floats passes.
[[nodiscard]] inline bool is_unit(const Vec3& direction) {
    return std::abs(glm::dot(direction, direction) - 1) < 1e-3;
}

}  // namespace trowel
