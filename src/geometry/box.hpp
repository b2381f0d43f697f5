#pragma once

#include <trowel/geometry/math.hpp>

namespace trowel {

/// The most by which rounding to a float changes a number, as a share of it, with a little to spare.
inline constexpr double float_rounding = 0x1.01p-24;

/// Covers the rounding of doubles, and keeps even a zero strictly inside its box.
inline constexpr double least_padding = 1e-9;

[[nodiscard]] inline float float_below(double value) {
    return static_cast<float>(value - std::abs(value) * float_rounding - least_padding);
}

[[nodiscard]] inline float float_above(double value) {
    return static_cast<float>(value + std::abs(value) * float_rounding + least_padding);
}

/// Bounds in floats, rounded outward. Boxes only rule things out; every answer comes from an exact test in doubles.
struct Box {
    static constexpr float far_away = 1e15F;

    glm::vec3 low{far_away};
    glm::vec3 high{-far_away};

    [[nodiscard]] static Box around(const Bounds& bounds) {
        return {{float_below(bounds.low.x), float_below(bounds.low.y), float_below(bounds.low.z)},
                {float_above(bounds.high.x), float_above(bounds.high.y), float_above(bounds.high.z)}};
    }

    /// Half its surface, which is in proportion to how often a query meets it.
    [[nodiscard]] float area() const {
        const glm::vec3 size = high - low;
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }

    [[nodiscard]] glm::vec3 center() const { return (low + high) * 0.5F; }

    void include(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    bool operator==(const Box&) const = default;
};

[[nodiscard]] inline Box united(Box first, const Box& second) {
    first.include(second);
    return first;
}

}  // namespace trowel
