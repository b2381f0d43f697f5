#pragma once

#include <trowel/geometry/math.hpp>
#include <trowel/geometry/rotation.hpp>

#include <cstdint>

namespace trowel {

/// Each shape is described within its box, along its own axes. The numbers are saved in world files.
enum class Shape : std::uint8_t {
    block = 0,
    ball = 1,          ///< As wide as the box's shortest side.
    cylinder = 2,      ///< Along x, as wide as the shorter of y and z.
    wedge = 3,         ///< Rises toward +z.
    corner_wedge = 4,  ///< Its apex is above the +x, -z corner.
    truss = 5,         ///< Collides as its box.
};
inline constexpr int shape_count = 6;

/// Where a solid is, whatever its shape and size.
struct Spot {
    Vec3 position{0};
    Rotation rotation{};

    bool operator==(const Spot&) const = default;
};

/// A shape at its place in the world.
struct Solid {
    Shape shape = Shape::block;
    Vec3 position{0};  ///< The centre of the solid's box.
    Vec3 size{2};      ///< The size of the solid's box, along its own axes.
    Rotation rotation{};

    [[nodiscard]] Spot spot() const { return {position, rotation}; }
    [[nodiscard]] Solid at(const Spot& spot) const { return {shape, spot.position, size, spot.rotation}; }

    bool operator==(const Solid&) const = default;
};

/// The size of the least box round the shape, which for a ball or a cylinder can be less than its `size`.
[[nodiscard]] Vec3 filled_size(const Solid& solid);

/// The least axis-aligned box round the shape itself.
[[nodiscard]] Bounds bounds_of(const Solid& solid);

/// The greatest `dot(direction, point)` over the solid's points, for a unit `direction`.
[[nodiscard]] double reach_of(const Solid& solid, const Vec3& direction);

[[nodiscard]] inline Solid moved(Solid solid, const Vec3& offset) {
    solid.position += offset;
    return solid;
}

}  // namespace trowel
