#include "geometry/collision_set.hpp"

#include <trowel/world/ground.hpp>
#include <trowel/world/part.hpp>

namespace trowel {
namespace {

/// A direction that climbs or sinks by less than this is level, but for rounding.
constexpr double least_slope = 1e-9;

}  // namespace

std::optional<Hit> FlatGround::cast_ray(const Ray& ray, double max_distance) const {
    const double distance = (height_ - ray.origin.y) / ray.direction.y;
    if (ray.direction.y > -least_slope || distance < 0 || distance > max_distance) {
        return std::nullopt;
    }
    const Vec3 point = ray.at(distance);
    return Hit{.distance = distance, .point = {point.x, height_, point.z}};
}

std::optional<Contact> FlatGround::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                         double max_distance) const {
    const double gap = clearance(mover, offset);
    if (gap < -overlap_depth) {
        return Contact{.overlapping = true};
    }
    const double distance = std::max(0.0, gap / -direction.y);
    if (direction.y > -least_slope || distance > max_distance) {
        return std::nullopt;
    }
    return Contact{.distance = distance};
}

std::optional<double> FlatGround::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                    const Vec3& direction) const {
    const double gap = clearance(mover, offset);
    if (gap >= -overlap_depth) {
        return std::nullopt;
    }
    return direction.y > least_slope ? -gap / direction.y : unlimited;
}

void FlatGround::add_surfaces(const Bounds& /*bounds*/, Surfaces& surfaces) const {
    surfaces.plane = height_;
}

std::optional<Hit> ground_under(const Obstacles& ground, const Vec3& point) {
    return ground.cast_ray({{point.x, max_coordinate + 1, point.z}, -up}, unlimited);
}

double FlatGround::clearance(const Cluster& mover, const Vec3& offset) const {
    return mover.bounds().low.y + offset.y - height_;
}

}  // namespace trowel
