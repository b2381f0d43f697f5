#include "geometry/collision_set.hpp"
#include "geometry/curved.hpp"
#include "geometry/preconditions.hpp"

#include <trowel/geometry/contact.hpp>

#include <cassert>

namespace trowel {
namespace {

/// A swept separating-axis test: the stretch of the mover's line on which no axis tried so far keeps it from the
/// obstacle. Once every face normal of the collision set has been tried, that is where they meet.
class Passage {
public:
    /// A passage that begins after `max_distance` is of no interest.
    Passage(const Vec3& direction, double max_distance) : direction_(direction), max_distance_(max_distance) {}

    /// Tries every flat face of the set; false if the mover will not overlap the obstacle.
    bool clip_to_flat_faces(const CollisionSet& set, bool axes_coincide) {
        if (!clip_to_shape_faces(set, set.obstacle, Mat3(1))) {
            return false;
        }
        if (axes_coincide && set.mover.shape == Shape::block && set.obstacle.shape == Shape::block) {
            return true;
        }
        return clip_to_shape_faces(set, set.mover, set.mover_axes) && clip_to_edge_pairs(set);
    }

    /// Tries one axis of any length; false if the mover will not overlap the obstacle.
    bool clip(const CollisionSet& set, const Vec3& axis) {
        const Interval extent = set.project(axis);
        const double margin = overlap_depth * glm::length(axis);
        const double speed = glm::dot(axis, direction_);
        if (std::abs(speed) < 1e-200) {
            return extent.low < -margin && extent.high > margin;
        }
        const double pace = 1 / speed;
        const double enter = std::min(extent.low * pace, extent.high * pace);
        const double exit = std::max(extent.low * pace, extent.high * pace);
        const double delay = margin * std::abs(pace);
        if (enter > touching_.low) {
            entry_normal_ = axis * -speed;
        }
        touching_ = {std::max(touching_.low, enter), std::min(touching_.high, exit)};
        deep_ = {std::max(deep_.low, enter + delay), std::min(deep_.high, exit - delay)};
        return std::max(deep_.low, 0.0) < deep_.high && touching_.low <= max_distance_;
    }

    [[nodiscard]] const Vec3& direction() const { return direction_; }
    [[nodiscard]] const Interval& touching() const { return touching_; }
    [[nodiscard]] const Vec3& entry_normal() const { return entry_normal_; }
    [[nodiscard]] bool starts_deep() const { return deep_.low < 0; }

private:
    bool clip_to_shape_faces(const CollisionSet& set, const Convex& convex, const Mat3& axes) {
        return std::ranges::all_of(convex.face_axes(), [&](const Vec3& axis) { return clip(set, axes * axis); });
    }

    bool clip_to_edge_pairs(const CollisionSet& set) {
        const auto obstacle_edges = set.obstacle.edge_axes();
        for (const Vec3& edge : set.mover.edge_axes()) {
            const Vec3 mover_edge = set.mover_axes * edge;
            for (const Vec3& obstacle_edge : obstacle_edges) {
                const Vec3 axis = glm::cross(mover_edge, obstacle_edge);
                const bool parallel = glm::dot(axis, axis) < 1e-40;
                if (!parallel && !clip(set, axis)) {
                    return false;
                }
            }
        }
        return true;
    }

    Vec3 direction_;
    double max_distance_;
    Interval touching_{-unlimited, unlimited};  ///< Where they meet at all.
    Interval deep_{-unlimited, unlimited};      ///< Where they overlap.
    Vec3 entry_normal_{0};                      ///< Of any length.
};

/// A mover on its way toward an obstacle, seen from the obstacle's frame.
class Encounter {
public:
    Encounter(const Solid& mover, const Vec3& direction, double max_distance, const Solid& obstacle)
        : Encounter(mover, direction, max_distance, obstacle, obstacle.rotation.matrix()) {}

    /// False if a flat face keeps them apart. Without round shapes, true means that they do or will overlap.
    [[nodiscard]] bool may_overlap() {
        // The line of travel is the contact normal of round shapes that meet head on, which then come out exact.
        return passage_.clip_to_flat_faces(set_, axes_coincide_) &&
               (!set_.is_curved() || passage_.clip(set_, passage_.direction()));
    }

    [[nodiscard]] bool overlaps_now() const {
        return passage_.starts_deep() && (!set_.is_curved() || origin_lies_deep(set_));
    }

    [[nodiscard]] bool overlaps_ahead() const { return !set_.is_curved() || ray_goes_deep(set_, passage_.direction()); }

    /// As the mover would leave the obstacle if it went backward.
    [[nodiscard]] Exit first_touch() const {
        const Exit bound{-passage_.touching().low, passage_.entry_normal()};
        return set_.is_curved() ? line_exit(set_, -passage_.direction(), bound) : bound;
    }

    [[nodiscard]] double last_touch() const {
        const double bound = passage_.touching().high;
        return set_.is_curved() ? line_exit(set_, passage_.direction(), {bound}).distance : bound;
    }

private:
    Encounter(const Solid& mover, const Vec3& direction, double max_distance, const Solid& obstacle, const Mat3& frame)
        : set_{Convex(mover), Convex(obstacle), glm::transpose(frame) * mover.rotation.matrix(),
               (mover.position - obstacle.position) * frame},
          passage_(direction * frame, max_distance),
          axes_coincide_(mover.rotation == obstacle.rotation ||
                         (mover.rotation.is_axis_aligned() && obstacle.rotation.is_axis_aligned())) {}

    CollisionSet set_;
    Passage passage_;
    bool axes_coincide_;
};

/// Shapes that overlap first touched at least this long ago, whichever way they move.
constexpr double already_deep = -touch_tolerance;

}  // namespace

bool overlaps(const Solid& first, const Solid& second) {
    Encounter encounter(first, up, already_deep, second);
    return encounter.may_overlap() && encounter.overlaps_now();
}

std::optional<Contact> sweep(const Solid& mover, const Vec3& direction, double max_distance, const Solid& obstacle) {
    assert(is_unit(direction));
    Encounter encounter(mover, direction, max_distance, obstacle);
    if (!encounter.may_overlap() || !encounter.overlaps_ahead()) {
        return std::nullopt;
    }
    const Exit touch = encounter.first_touch();
    const double distance = -touch.distance;
    if (distance > max_distance) {
        return std::nullopt;
    }
    return Contact{std::max(0.0, distance), distance < 0 && encounter.overlaps_now(),
                   direction_of(obstacle.rotation.matrix() * touch.normal).value_or(-direction)};
}

std::optional<double> distance_to_leave(const Solid& mover, const Vec3& direction, const Solid& obstacle) {
    assert(is_unit(direction));
    Encounter encounter(mover, direction, already_deep, obstacle);
    if (!encounter.may_overlap() || !encounter.overlaps_now()) {
        return std::nullopt;
    }
    return encounter.last_touch();
}

}  // namespace trowel
