#include "scenes/oracle.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace trowel::oracle {
namespace {

/// In multiples of the half size.
std::vector<Vec3> unit_corners(Shape shape) {
    std::vector<Vec3> corners{{-1, -1, -1}, {1, -1, -1}, {-1, -1, 1}, {1, -1, 1}};
    if (shape != Shape::wedge) {
        corners.emplace_back(1, 1, -1);
    }
    if (shape != Shape::corner_wedge) {
        corners.insert(corners.end(), {{-1, 1, 1}, {1, 1, 1}});
    }
    if (shape == Shape::block || shape == Shape::truss) {
        corners.emplace_back(-1, 1, -1);
    }
    return corners;
}

/// Where a function with one valley between `low` and `high` is least, by golden section.
template <class Function>
double valley(double low, double high, Function function) {
    constexpr double share = std::numbers::phi - 1;
    double left = high - (high - low) * share;
    double right = low + (high - low) * share;
    double at_left = function(left);
    double at_right = function(right);
    for (int step = 0; step < 52; ++step) {
        if (at_left < at_right) {
            high = std::exchange(right, left);
            left = high - (high - low) * share;
            at_right = std::exchange(at_left, function(left));
        } else {
            low = std::exchange(left, right);
            right = low + (high - low) * share;
            at_left = std::exchange(at_right, function(right));
        }
    }
    return left;
}

double distance_to_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
    const double share = std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
    return glm::distance(point, glm::mix(from, to, share));
}

double distance_to_triangle(const Vec3& point, const Vec3& first, const Vec3& second, const Vec3& third) {
    const Vec3 normal = glm::normalize(glm::cross(second - first, third - first));
    const auto is_inside = [&](const Vec3& from, const Vec3& to) {
        return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
    };
    if (is_inside(first, second) && is_inside(second, third) && is_inside(third, first)) {
        return std::abs(glm::dot(point - first, normal));
    }
    return std::min({distance_to_segment(point, first, second), distance_to_segment(point, second, third),
                     distance_to_segment(point, third, first)});
}

Vec3 perpendicular_to(const Vec3& line) {
    return glm::normalize(glm::cross(line, std::abs(line.y) < 0.7 ? up : Vec3{1, 0, 0}));
}

}  // namespace

Body::Body(const Solid& solid) {
    const Quaternion turn = solid.rotation.quaternion();
    const Vec3 half = solid.size / 2.0;
    if (solid.shape == Shape::ball) {
        corners_ = {solid.position};
        ball_radius_ = std::min({half.x, half.y, half.z});
    } else if (solid.shape == Shape::cylinder) {
        disc_axis_ = turn * Vec3{1, 0, 0};
        disc_radius_ = std::min(half.y, half.z);
        corners_ = {solid.position - disc_axis_ * half.x, solid.position + disc_axis_ * half.x};
    } else {
        for (const Vec3& corner : unit_corners(solid.shape)) {
            corners_.push_back(solid.position + turn * (corner * half));
        }
    }
}

double Body::reach(const Vec3& direction) const {
    double furthest = -unlimited;
    for (const Vec3& corner : corners_) {
        furthest = std::max(furthest, glm::dot(corner, direction));
    }
    return furthest + ball_radius_ +
           (disc_radius_ > 0 ? disc_radius_ * glm::length(glm::cross(direction, disc_axis_)) : 0);
}

Bounds Body::bounds() const {
    return {-Vec3{reach({-1, 0, 0}), reach({0, -1, 0}), reach({0, 0, -1})},
            {reach({1, 0, 0}), reach({0, 1, 0}), reach({0, 0, 1})}};
}

std::vector<Vec3> Body::lines() const {
    std::vector<Vec3> lines;
    for (std::size_t from = 0; from < corners_.size(); ++from) {
        for (std::size_t to = 0; to < from; ++to) {
            const Vec3 line = glm::normalize(corners_[to] - corners_[from]);
            if (std::ranges::none_of(lines,
                                     [&](const Vec3& known) { return glm::length(glm::cross(known, line)) < 1e-9; })) {
                lines.push_back(line);
            }
        }
    }
    return lines;
}

double Body::signed_distance(const Vec3& point) const {
    if (corners_.size() == 1) {
        return glm::distance(point, corners_[0]) - ball_radius_;
    }
    if (disc_radius_ > 0) {
        const Vec3 from_center = point - (corners_[0] + corners_[1]) / 2.0;
        const double past_end =
            std::abs(glm::dot(from_center, disc_axis_)) - glm::distance(corners_[0], corners_[1]) / 2;
        const double past_side = glm::length(glm::cross(from_center, disc_axis_)) - disc_radius_;
        return past_end > 0 && past_side > 0 ? std::hypot(past_end, past_side) : std::max(past_end, past_side);
    }
    double nearest = unlimited;
    double past_planes = -unlimited;
    for (std::size_t first = 0; first < corners_.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            for (std::size_t third = 0; third < second; ++third) {
                const Vec3 normal =
                    glm::normalize(glm::cross(corners_[second] - corners_[first], corners_[third] - corners_[first]));
                past_planes = std::max(
                    {past_planes, glm::dot(point, normal) - reach(normal), -glm::dot(point, normal) - reach(-normal)});
                nearest =
                    std::min(nearest, distance_to_triangle(point, corners_[first], corners_[second], corners_[third]));
            }
        }
    }
    return past_planes > 0 ? nearest : past_planes;
}

Pair::Pair(Body mover, Body obstacle)
    : mover_(std::move(mover)), obstacle_(std::move(obstacle)), lines_(mover_.lines()) {
    const std::vector<Vec3> obstacle_lines = obstacle_.lines();
    lines_.insert(lines_.end(), obstacle_lines.begin(), obstacle_lines.end());
    std::vector<Vec3> normals = lines_;
    for (std::size_t first = 0; first < lines_.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            normals.push_back(direction_of(glm::cross(lines_[first], lines_[second])).value_or(up));
        }
    }
    for (const Vec3& normal : normals) {
        planes_.push_back({normal, depth_along(normal, Vec3{0})});
        planes_.push_back({-normal, depth_along(-normal, Vec3{0})});
    }
}

double Pair::depth_along(const Vec3& normal, const Vec3& offset) const {
    return obstacle_.reach(normal) + mover_.reach(-normal) - glm::dot(normal, offset);
}

double Pair::depth(const Vec3& offset) const {
    if (mover_.corners_.size() == 1) {
        return mover_.ball_radius_ - obstacle_.signed_distance(mover_.corners_[0] + offset);
    }
    if (obstacle_.corners_.size() == 1) {
        return obstacle_.ball_radius_ - mover_.signed_distance(obstacle_.corners_[0] - offset);
    }
    double least = unlimited;
    for (const HalfSpace& plane : planes_) {
        least = std::min(least, plane.offset - glm::dot(plane.normal, offset));
    }
    // A cylinder meets a straight line along a normal across that line; two rims can meet along any.
    if (mover_.disc_radius_ > 0 || obstacle_.disc_radius_ > 0) {
        for (const Vec3& line : lines_) {
            least = std::min(least, least_depth_around(line, offset));
        }
    }
    return mover_.disc_radius_ > 0 && obstacle_.disc_radius_ > 0 ? std::min(least, least_depth_anywhere(offset))
                                                                 : least;
}

double Pair::least_depth_around(const Vec3& line, const Vec3& offset) const {
    constexpr int samples = 48;
    constexpr double step = 2 * std::numbers::pi / samples;
    const Vec3 first = perpendicular_to(line);
    const Vec3 second = glm::cross(line, first);
    const auto at = [&](double angle) {
        return depth_along(first * std::cos(angle) + second * std::sin(angle), offset);
    };
    double least = unlimited;
    double before = at(-step);
    double here = at(0);
    for (int sample = 0; sample < samples; ++sample) {
        const double after = at((sample + 1) * step);
        if (here <= before && here <= after) {
            least = std::min(least, at(valley((sample - 1) * step, (sample + 1) * step, at)));
        }
        before = std::exchange(here, after);
    }
    return least;
}

/// Walks downhill from each pair of rims, on which depth is smooth.
double Pair::least_depth_anywhere(const Vec3& offset) const {
    double least = unlimited;
    for (const Vec3& end : mover_.corners_) {
        for (const Vec3& other_end : obstacle_.corners_) {
            Vec3 normal = direction_of(end + offset - other_end).value_or(up);
            double here = depth_along(normal, offset);
            double stride = 0.3;
            for (int step = 0; step < 600 && stride > 1e-7; ++step) {
                // Turning by the golden angle tries ever new directions, which gets along a narrow valley.
                const Vec3 side = perpendicular_to(normal);
                const Vec3 heading =
                    side * std::cos(2.39996 * step) + glm::cross(normal, side) * std::sin(2.39996 * step);
                const Vec3 tried = glm::normalize(normal + heading * stride);
                const double there = depth_along(tried, offset);
                stride *= there < here ? 1.5 : 0.9;
                normal = there < here ? tried : normal;
                here = std::min(here, there);
            }
            least = std::min(least, here);
        }
    }
    return least;
}

/// Depth is concave along a line: it has one peak, and one crossing of zero on each side.
Crossing Pair::cross(const Vec3& direction) const {
    const auto depth_at = [&](double distance) { return depth(direction * distance); };
    const auto touch_between = [&](double outside, double inside) {
        while (std::abs(outside - inside) > 1e-8) {
            const double middle = (outside + inside) / 2;
            (depth_at(middle) > 0 ? inside : outside) = middle;
        }
        return inside;
    };
    const double past_it = std::max(depth_along(direction, Vec3{0}), 0.0);
    const double peak = valley(0, past_it, [&](double distance) { return -depth_at(distance); });
    const double deepest = depth_at(peak);
    if (deepest <= 0) {
        return {deepest};
    }
    return {deepest, depth_at(0) > 0 ? 0 : touch_between(0, peak), touch_between(past_it, peak)};
}

}  // namespace trowel::oracle
