#include "nav/tessellation.hpp"

#include "geometry/convex.hpp"

#include <numbers>

namespace trowel {
namespace {

using std::numbers::pi;

/// Takes a convex solid's triangles in its own frame, wound either way.
class Skin {
public:
    Skin(const Solid& solid, std::vector<Triangle>& triangles)
        : position_(solid.position),
          axes_(solid.rotation.matrix()),
          inside_(Convex(solid).interior()),
          triangles_(triangles) {}

    void add(const Vec3& first, Vec3 second, Vec3 third) {
        const double outward = glm::dot(glm::cross(second - first, third - first), first - inside_);
        if (outward < 0) {
            std::swap(second, third);
        }
        if (outward != 0) {
            triangles_.push_back({position_ + axes_ * first, position_ + axes_ * second, position_ + axes_ * third});
        }
    }

    /// The corners go round it.
    void add(const Vec3& corner, const Vec3& next, const Vec3& opposite, const Vec3& last) {
        add(corner, next, opposite);
        add(corner, opposite, last);
    }

private:
    Vec3 position_;
    Mat3 axes_;
    Vec3 inside_;
    std::vector<Triangle>& triangles_;
};

/// A wedge is a block whose top is drawn to an edge, and a corner wedge one whose top is drawn to a point.
void add_flat_shape(const Convex& convex, Skin& skin) {
    const std::array<Vec3, 4> base{Vec3{-1, -1, -1}, Vec3{1, -1, -1}, Vec3{1, -1, 1}, Vec3{-1, -1, 1}};
    const auto low = [&](std::size_t index) { return base.at(index % 4) * convex.half; };
    const auto high = [&](std::size_t index) {
        const Vec3& corner = base.at(index % 4);
        const Vec3 top{corner.x, 1, convex.shape == Shape::wedge ? 1 : corner.z};
        return (convex.shape == Shape::corner_wedge ? Vec3{1, 1, -1} : top) * convex.half;
    };
    skin.add(low(0), low(1), low(2), low(3));
    skin.add(high(0), high(1), high(2), high(3));
    for (std::size_t side = 0; side < 4; ++side) {
        skin.add(low(side), low(side + 1), high(side + 1), high(side));
    }
}

/// Turns an outline about x. Its points are a distance along that axis, and one from it.
void add_lathed(std::span<const glm::dvec2> outline, int segments, Skin& skin) {
    const auto at = [&](const glm::dvec2& point, int segment) {
        const double angle = 2 * pi * segment / segments;
        return Vec3{point.x, point.y * std::cos(angle), point.y * std::sin(angle)};
    };
    for (std::size_t index = 1; index < outline.size(); ++index) {
        for (int segment = 0; segment < segments; ++segment) {
            skin.add(at(outline[index - 1], segment), at(outline[index - 1], segment + 1),
                     at(outline[index], segment + 1), at(outline[index], segment));
        }
    }
}

std::vector<glm::dvec2> outline_of(const Convex& convex, int segments) {
    const double radius = convex.half.y;
    if (convex.shape == Shape::cylinder) {
        return {{-convex.half.x, 0}, {-convex.half.x, radius}, {convex.half.x, radius}, {convex.half.x, 0}};
    }
    std::vector<glm::dvec2> outline;
    for (int step = 0; step <= segments / 2; ++step) {
        const double angle = 2 * pi * step / segments;
        outline.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
    }
    return outline;
}

int segments_of(const Convex& round, double tolerance) {
    const double quarters = std::ceil(pi / 4 * std::sqrt(round.half.y / (2 * tolerance)));
    return 4 * static_cast<int>(std::clamp(quarters, 2.0, 16.0));
}

}  // namespace

void tessellate(const Solid& solid, double tolerance, std::vector<Triangle>& triangles) {
    const Convex convex(solid);
    Skin skin(solid, triangles);
    if (!convex.is_round()) {
        add_flat_shape(convex, skin);
        return;
    }
    const int segments = segments_of(convex, tolerance);
    add_lathed(outline_of(convex, segments), segments, skin);
}

std::size_t count_triangles(const Solid& solid, double tolerance) {
    const Convex convex(solid);
    if (!convex.is_round()) {
        return 12;
    }
    const auto segments = static_cast<std::size_t>(segments_of(convex, tolerance));
    return segments * (convex.shape == Shape::ball ? segments : 6);
}

}  // namespace trowel
