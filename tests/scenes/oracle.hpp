#pragma once

#include <trowel/geometry/solid.hpp>

#include <vector>

// Slow answers that share no method with the library: shapes are lists of corners, depth is a minimum over directions
// found by exhaustion or sampling, and a sweep is a search along the path.
namespace trowel::oracle {

/// A solid as the corners of a core, thickened by a ball or a disc.
class Body {
public:
    explicit Body(const Solid& solid);
    /// A single point.
    explicit Body(const Vec3& point) : corners_{point} {}

    /// The greatest `dot(direction, point)` over its points.
    [[nodiscard]] double reach(const Vec3& direction) const;
    [[nodiscard]] Bounds bounds() const;

private:
    friend class Pair;

    /// How far outside it the point is; negative inside.
    [[nodiscard]] double signed_distance(const Vec3& point) const;
    /// The direction between every two corners, each once.
    [[nodiscard]] std::vector<Vec3> lines() const;

    std::vector<Vec3> corners_;
    double ball_radius_ = 0;
    double disc_radius_ = 0;
    Vec3 disc_axis_{0};
};

/// What happens to a pair as the mover travels along a line.
struct Crossing {
    double deepest = 0;      ///< The greatest depth from the start on.
    double first_touch = 0;  ///< 0 if they touch at the start. Only meaningful if `deepest` is above zero.
    double last_touch = 0;   ///< Likewise.
};

class Pair {
public:
    Pair(Body mover, Body obstacle);
    Pair(const Solid& mover, const Solid& obstacle) : Pair(Body(mover), Body(obstacle)) {}

    /// How far they penetrate once the mover has moved by `offset`. It is below zero if they are apart.
    [[nodiscard]] double depth(const Vec3& offset = Vec3{0}) const;
    [[nodiscard]] Crossing cross(const Vec3& direction) const;

private:
    [[nodiscard]] double depth_along(const Vec3& normal, const Vec3& offset) const;
    [[nodiscard]] double least_depth_around(const Vec3& line, const Vec3& offset) const;
    [[nodiscard]] double least_depth_anywhere(const Vec3& offset) const;

    Body mover_;
    Body obstacle_;
    std::vector<Vec3> lines_;
    std::vector<HalfSpace> planes_;  ///< One across every two lines.
};

}  // namespace trowel::oracle
