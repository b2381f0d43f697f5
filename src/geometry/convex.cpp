#include "geometry/convex.hpp"

namespace trowel {
namespace {

constexpr Vec3 x_axis{1, 0, 0};
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};

Vec3 further(const Vec3& direction, const Vec3& first, const Vec3& second) {
    return glm::dot(direction, first) >= glm::dot(direction, second) ? first : second;
}

}  // namespace

Vec3 Convex::support(const Vec3& direction) const {
    // Adding zero takes the sign off a zero, which versions of glm leave differently when they negate a vector.
    const Vec3 way = direction + 0.0;
    const Vec3 corner{std::copysign(half.x, way.x), std::copysign(half.y, way.y), std::copysign(half.z, way.z)};
    const Vec3 base_corner{corner.x, -half.y, corner.z};
    switch (shape) {
    case Shape::wedge:
        return further(direction, base_corner, {corner.x, half.y, half.z});
    case Shape::corner_wedge:
        return further(direction, base_corner, {half.x, half.y, -half.z});
    case Shape::ball:
        return direction * half.y;
    case Shape::cylinder: {
        const double across = std::sqrt(direction.y * direction.y + direction.z * direction.z);
        const double scale = across > 1e-100 ? half.y / across : 0;
        return {corner.x, direction.y * scale, direction.z * scale};
    }
    default:
        return corner;
    }
}

Vec3 Convex::interior() const {
    switch (shape) {
    case Shape::wedge:
        return half * Vec3{0, -1, 1} / 3.0;
    case Shape::corner_wedge:
        return half * Vec3{1, -2, -1} / 4.0;
    default:
        return Vec3{0};
    }
}

Few<HalfSpace, 6> Convex::faces() const {
    const HalfSpace right{x_axis, half.x};
    const HalfSpace left{-x_axis, half.x};
    const HalfSpace top{y_axis, half.y};
    const HalfSpace bottom{-y_axis, half.y};
    const HalfSpace back{z_axis, half.z};
    const HalfSpace front{-z_axis, half.z};
    // Every slope passes through the centre of the box.
    const auto slope = [](const Vec3& normal) { return HalfSpace{glm::normalize(normal), 0}; };
    switch (shape) {
    case Shape::wedge:
        return {slope({0, half.z, -half.y}), bottom, right, left, back};
    case Shape::corner_wedge:
        return {slope({0, half.z, half.y}), slope({-half.y, half.x, 0}), bottom, right, front};
    case Shape::ball:
        return {};
    case Shape::cylinder:
        return {right, left};
    default:
        return {top, bottom, right, left, back, front};
    }
}

Few<Vec3, 8> Convex::corners() const {
    Few<Vec3, 8> corners;
    for (const double x : {-half.x, half.x}) {
        for (const double z : {-half.z, half.z}) {
            corners.add({x, -half.y, z});
            const bool cut_away =
                (shape == Shape::wedge && z < 0) || (shape == Shape::corner_wedge && (x < 0 || z > 0));
            if (!cut_away) {
                corners.add({x, half.y, z});
            }
        }
    }
    return corners;
}

Few<Vec3, 5> Convex::face_axes() const {
    switch (shape) {
    case Shape::wedge:
        return {y_axis, {0, half.z, -half.y}, x_axis, z_axis};
    case Shape::corner_wedge:
        return {y_axis, {0, half.z, half.y}, {-half.y, half.x, 0}, x_axis, z_axis};
    case Shape::ball:
        return {};
    case Shape::cylinder:
        return {x_axis};
    default:
        return {y_axis, x_axis, z_axis};
    }
}

Few<Vec3, 6> Convex::edge_axes() const {
    switch (shape) {
    case Shape::wedge:
        return {x_axis, y_axis, z_axis, {0, half.y, half.z}};
    case Shape::corner_wedge:
        return {x_axis, y_axis, z_axis, {half.x, half.y, 0}, {0, half.y, -half.z}, {half.x, half.y, -half.z}};
    case Shape::ball:
        return {};
    case Shape::cylinder:
        return {x_axis};
    default:
        return {x_axis, y_axis, z_axis};
    }
}

}  // namespace trowel
