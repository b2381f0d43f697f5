#include "geometry/curved.hpp"

#include <glm/vec2.hpp>

namespace trowel {
namespace {

using Vec2 = glm::dvec2;

constexpr double precision = 1e-10;
constexpr int max_steps = 120;
constexpr int grazing_rounds = 14;

/// Twice the signed area of the triangle that two points make with the z axis, seen along it.
double area(const Vec3& from, const Vec3& to) {
    return from.x * to.y - from.y * to.x;
}

/// A frame whose z axis is the unit `direction`.
Mat3 frame_along(const Vec3& direction) {
    const Vec3 across = std::abs(direction.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
    const Vec3 side = glm::normalize(glm::cross(across, direction));
    return {side, glm::cross(direction, side), direction};
}

/// Finds where a line through the origin leaves a convex set, by the simplex method.
///
/// It keeps a portal: a triangle of the set's points that the line passes through. The exit lies between the portal
/// and the supporting plane parallel to it, and swapping that plane's point into the portal narrows the gap.
/// All points are in a frame where the line is the z axis.
class PortalSearch {
public:
    PortalSearch(const CollisionSet& set, const Vec3& direction) : set_(set), frame_(frame_along(direction)) {}

    /// Finds a first portal. If there is none the line misses the set, and `normal` separates them.
    bool open() {
        portal_[0] = probe({1, 0, 0});
        if (portal_[0].x <= precision || !probe_sideways(-Vec2(portal_[0]), portal_[1])) {
            return false;
        }
        for (int step = 0; step < max_steps; ++step) {
            if (area(portal_[0], portal_[1]) < 0) {
                std::swap(portal_[0], portal_[1]);
            }
            const Vec3 edge = portal_[1] - portal_[0];
            if (!probe_sideways({-edge.y, edge.x}, portal_[2])) {
                return false;
            }
            if (area(portal_[1], portal_[2]) < 0) {
                portal_[0] = portal_[2];
            } else if (area(portal_[2], portal_[0]) < 0) {
                portal_[1] = portal_[2];
            } else {
                return true;
            }
        }
        return false;
    }

    /// Narrows the bounds on the exit; false once they can narrow no further.
    bool narrow() {
        const Vec3 facing = glm::cross(portal_[1] - portal_[0], portal_[2] - portal_[0]);
        if (facing.z <= 0 || ++steps_ > max_steps) {
            return false;
        }
        const Vec3 weights = weights_of(Vec3{0});
        inner_ = glm::dot(weights, {portal_[0].z, portal_[1].z, portal_[2].z}) / (weights.x + weights.y + weights.z);
        const Vec3 normal = glm::normalize(facing);
        const Vec3 point = set_.support(frame_ * normal) * frame_;
        const double plane_crossing = glm::dot(normal, point) / normal.z;
        if (plane_crossing < outer_) {
            outer_ = plane_crossing;
            normal_ = normal;
        }
        return outer_ - inner_ > precision && swap_in(point, weights);
    }

    void bound_exit(double at_most) { outer_ = at_most; }
    [[nodiscard]] double inner() const { return inner_; }
    [[nodiscard]] double outer() const { return outer_; }
    [[nodiscard]] Vec3 normal() const { return frame_ * normal_; }

private:
    Vec3 probe(const Vec3& normal) {
        normal_ = normal;
        return set_.support(frame_ * normal) * frame_;
    }

    /// Takes the set's furthest point to one side of the line; false if the set does not reach that side.
    bool probe_sideways(const Vec2& side, Vec3& point) {
        point = probe({glm::normalize(side), 0});
        return glm::dot(point, normal_) > precision;
    }

    /// The point's barycentric coordinates in the portal as seen along the line, times twice the portal's area.
    [[nodiscard]] Vec3 weights_of(const Vec3& point) const {
        const Vec3 first = portal_[0] - point;
        const Vec3 second = portal_[1] - point;
        const Vec3 third = portal_[2] - point;
        return {area(second, third), area(third, first), area(first, second)};
    }

    /// Replaces the one corner without which the line still passes through the portal.
    bool swap_in(const Vec3& point, const Vec3& line_weights) {
        const Vec3 weights = weights_of(point);
        const double negligible = 1e-10 * std::max({weights.x, weights.y, weights.z});
        Vec3* leaving = nullptr;
        double least_ratio = unlimited;
        for (int corner = 0; corner < 3; ++corner) {
            const double ratio = std::max(line_weights[corner], 0.0) / weights[corner];
            if (weights[corner] > negligible && ratio < least_ratio) {
                least_ratio = ratio;
                leaving = &portal_[static_cast<std::size_t>(corner)];
            }
        }
        if (leaving != nullptr) {
            *leaving = point;
        }
        return leaving != nullptr;
    }

    const CollisionSet& set_;
    Mat3 frame_;
    std::array<Vec3, 3> portal_{};  ///< Anticlockwise.
    Vec3 normal_{0};
    double inner_ = -unlimited;
    double outer_ = unlimited;
    int steps_ = 0;
};

/// The normal of a plane that keeps the set from the ray along `direction`; nothing if they meet.
std::optional<Vec3> separating_normal(const CollisionSet& set, const Vec3& direction) {
    PortalSearch search(set, direction);
    if (search.open()) {
        while (search.narrow() && search.inner() <= 0 && search.outer() > 0) {
        }
        if (search.outer() > precision) {
            return std::nullopt;
        }
    }
    return search.normal();
}

/// The set with one round shape made thinner by `depth` all over. A ball is preferred, since it keeps its shape.
CollisionSet peeled(CollisionSet set, double depth) {
    const bool use_mover = set.mover.shape == Shape::ball || !set.obstacle.is_round();
    Convex& round = use_mover ? set.mover : set.obstacle;
    round.half = glm::max(round.half - depth, 0.0);
    return set;
}

}  // namespace

bool ray_goes_deep(const CollisionSet& set, const Vec3& direction) {
    // Peeling takes a cylinder's rim back by up to 1.41 times the depth, so a miss proves nothing until its plane is
    // measured against the true shapes. In that narrow band, halving closes in on the plane where the ray just grazes.
    Interval peel{0, overlap_depth};
    double depth = overlap_depth;
    for (int round = 0; round < grazing_rounds && peel.low < peel.high; ++round) {
        const auto normal = separating_normal(peeled(set, depth), direction);
        if (normal && set.project(*normal).high <= overlap_depth + 2 * precision) {
            return false;
        }
        (normal ? peel.high : peel.low) = depth;
        depth = (peel.low + peel.high) / 2;
    }
    return true;
}

bool origin_lies_deep(const CollisionSet& set) {
    // A ray that leads straight away from a point inside a convex set meets the set only if it starts in it.
    const auto away = direction_of(-set.interior());
    return !away || ray_goes_deep(set, *away);
}

Exit line_exit(const CollisionSet& set, const Vec3& direction, const Exit& at_most) {
    PortalSearch search(set, direction);
    search.bound_exit(at_most.distance);
    if (search.open()) {
        while (search.narrow()) {
        }
    }
    // A flat face's own normal is exact, where the search's only comes close.
    const bool is_nearer = search.outer() < at_most.distance - 10 * precision;
    return {search.outer(), is_nearer ? search.normal() : at_most.normal};
}

}  // namespace trowel
