#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <limits>
#include <optional>

namespace trowel {

/// A point or a displacement in the game's own unit. Axes are right-handed, with +y up.
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

inline constexpr double unlimited = std::numeric_limits<double>::infinity();
inline constexpr Vec3 up{0, 1, 0};

/// Shapes that penetrate by no more than this touch; they do not overlap.
inline constexpr double touch_tolerance = 0.001;

struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, -1, 0};  ///< The ray's direction, of unit length.

    [[nodiscard]] Vec3 at(double distance) const { return origin + direction * distance; }
};

/// The points for which `dot(normal, point) <= offset`.
struct HalfSpace {
    Vec3 normal = up;
    double offset = 0;
};

/// An axis-aligned box. It starts empty.
struct Bounds {
    Vec3 low{unlimited};
    Vec3 high{-unlimited};

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vec3 center() const { return (low + high) * 0.5; }
    [[nodiscard]] Vec3 size() const { return high - low; }

    void include(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    [[nodiscard]] Bounds grown(double margin) const { return {low - margin, high + margin}; }

    /// Whether the two boxes overlap or touch.
    [[nodiscard]] bool meets(const Bounds& other) const {
        return glm::min(low, other.high) == low && glm::max(high, other.low) == high;
    }

    [[nodiscard]] bool holds(const Bounds& other) const {
        return glm::min(low, other.low) == low && glm::max(high, other.high) == high;
    }
};

[[nodiscard]] inline bool is_finite(const Vec3& vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

/// The vector at unit length; nothing if it is zero or not finite.
[[nodiscard]] inline std::optional<Vec3> direction_of(const Vec3& vector) {
    const Vec3 lengths = glm::abs(vector);
    const double longest = glm::max(lengths.x, glm::max(lengths.y, lengths.z));
    if (!is_finite(vector) || longest == 0) {
        return std::nullopt;
    }
    // Scaled first, so that the squares can neither overflow nor vanish.
    return glm::normalize(vector / longest);
}

}  // namespace trowel
