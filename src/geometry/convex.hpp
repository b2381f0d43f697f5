#pragma once

#include <trowel/geometry/solid.hpp>

#include <algorithm>
#include <array>
#include <initializer_list>

namespace trowel {

struct Interval {
    double low;
    double high;
};

/// Up to `capacity` values, with no allocation.
template <class Value, std::size_t capacity>
class Few {
public:
    Few() = default;
    Few(std::initializer_list<Value> values) : count_(values.size()) { std::ranges::copy(values, values_.begin()); }

    void add(const Value& value) { values_[count_++] = value; }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] const Value* begin() const { return values_.data(); }
    [[nodiscard]] const Value* end() const { return values_.data() + count_; }

private:
    std::array<Value, capacity> values_;
    std::size_t count_ = 0;
};

/// A solid in its own frame: the one place that knows what each shape is.
struct Convex {
    Shape shape;  ///< Never a truss.
    Vec3 half;    ///< Of its filled size; so `half.y` is a ball's or a cylinder's radius.

    explicit Convex(const Solid& solid)
        : shape(solid.shape == Shape::truss ? Shape::block : solid.shape), half(solid.size * 0.5) {
        if (shape == Shape::ball) {
            half = Vec3(std::min({half.x, half.y, half.z}));
        } else if (shape == Shape::cylinder) {
            half.y = std::min(half.y, half.z);
            half.z = half.y;
        }
    }

    [[nodiscard]] bool is_round() const { return shape == Shape::ball || shape == Shape::cylinder; }

    /// The range of `dot(axis, point)` over its points, for an axis of any length.
    [[nodiscard]] Interval project(const Vec3& axis) const;
    /// A point that is furthest along a unit `direction`.
    [[nodiscard]] Vec3 support(const Vec3& direction) const;
    /// A point well inside it.
    [[nodiscard]] Vec3 interior() const;

    /// Its flat faces, with unit normals.
    [[nodiscard]] Few<HalfSpace, 6> faces() const;
    /// Its corners; for a cylinder, those of its box.
    [[nodiscard]] Few<Vec3, 8> corners() const;
    /// One normal, of any length, for each set of parallel flat faces.
    [[nodiscard]] Few<Vec3, 5> face_axes() const;
    /// One direction, of any length, for each set of parallel straight edges. A cylinder's side counts as one.
    [[nodiscard]] Few<Vec3, 6> edge_axes() const;
};

inline Interval Convex::project(const Vec3& axis) const {
    const Vec3 along = axis * half;
    const Vec3 lengths = glm::abs(along);
    double radius = 0;
    switch (shape) {
    case Shape::wedge: {
        const double ridge = along.y + along.z;
        return {std::min(-along.y - lengths.z, ridge) - lengths.x, std::max(-along.y + lengths.z, ridge) + lengths.x};
    }
    case Shape::corner_wedge: {
        const double apex = along.x + along.y - along.z;
        const double base = lengths.x + lengths.z;
        return {std::min(-along.y - base, apex), std::max(-along.y + base, apex)};
    }
    case Shape::ball:
        radius = glm::length(along);
        break;
    case Shape::cylinder:
        radius = lengths.x + std::sqrt(along.y * along.y + along.z * along.z);
        break;
    default:
        radius = lengths.x + lengths.y + lengths.z;
    }
    return {-radius, radius};
}

}  // namespace trowel
