// The algorithm of Gilbert, Johnson and Keerthi, stopped as soon as either of its bounds settles the question.

#include "geometry/distance.hpp"

#include "geometry/convex.hpp"

namespace trowel {
namespace {

using Simplex = Few<Vec3, 4>;

/// The point of the simplex's span that is nearest to the origin, if that is within the simplex.
std::optional<Vec3> projection_within(const Simplex& simplex) {
    const Vec3& base = *simplex.begin();
    Mat3 edges(0);
    for (std::size_t index = 1; index < simplex.size(); ++index) {
        edges[static_cast<int>(index) - 1] = simplex.begin()[index] - base;
    }
    Mat3 products = glm::transpose(edges) * edges;
    for (auto unused = static_cast<int>(simplex.size()) - 1; unused < 3; ++unused) {
        products[unused][unused] = 1;
    }
    if (glm::determinant(products) <= 1e-14 * products[0][0] * products[1][1] * products[2][2]) {
        return std::nullopt;
    }
    const Vec3 weights = glm::inverse(products) * (-base * edges);
    const bool is_within = std::min({weights.x, weights.y, weights.z}) >= 0 && weights.x + weights.y + weights.z <= 1;
    return is_within ? std::optional(base + edges * weights) : std::nullopt;
}

/// Adds a corner, keeps only the face that is nearest to the origin, and answers its nearest point.
Vec3 advance_simplex(Simplex& simplex, const Vec3& corner) {
    Simplex best{corner};
    Vec3 nearest = corner;
    for (unsigned kept = 1; kept < 1U << simplex.size(); ++kept) {
        Simplex face{corner};
        for (unsigned index = 0; index < simplex.size(); ++index) {
            if ((kept >> index & 1U) != 0) {
                face.add(simplex.begin()[index]);
            }
        }
        const std::optional<Vec3> point = projection_within(face);
        if (point && glm::dot(*point, *point) < glm::dot(nearest, nearest)) {
            nearest = *point;
            best = face;
        }
    }
    simplex = best;
    return nearest;
}

/// Gives the point of a solid that is furthest along a unit direction, measured from `origin`.
auto furthest_point_of(const Solid& solid, const Vec3& origin) {
    return [convex = Convex(solid), axes = solid.rotation.matrix(), center = solid.position - origin](const Vec3& way) {
        return center + axes * convex.support(way * axes);
    };
}

bool difference_comes_within(const auto& first, const auto& second, double distance) {
    constexpr int most_steps = 40;
    Simplex simplex;
    Vec3 nearest = advance_simplex(simplex, first(up) - second(-up));
    for (int step = 0; step < most_steps; ++step) {
        const double length = glm::length(nearest);
        if (length <= distance || simplex.size() == 4) {
            return true;
        }
        const Vec3 way = nearest / length;
        const Vec3 corner = first(-way) - second(way);
        if (glm::dot(way, corner) > distance) {
            return false;
        }
        nearest = advance_simplex(simplex, corner);
    }
    // No plane has been found that keeps them further apart.
    return true;
}

}  // namespace

bool come_within(const Solid& first, const Solid& second, double distance) {
    return difference_comes_within(furthest_point_of(first, first.position), furthest_point_of(second, first.position),
                                   distance);
}

bool come_within(const Solid& solid, const std::array<Vec3, 3>& triangle, double distance) {
    const auto furthest_corner = [&](const Vec3& way) {
        return std::ranges::max(triangle, {}, [&](const Vec3& corner) { return glm::dot(corner, way); }) -
               solid.position;
    };
    return difference_comes_within(furthest_point_of(solid, solid.position), furthest_corner, distance);
}

}  // namespace trowel
