#include "geometry/convex.hpp"

#include <trowel/geometry/ray_cast.hpp>

namespace trowel {
namespace {

/// The stretch of a ray that is inside every surface clipped so far.
struct Chord {
    double enter = -unlimited;
    double exit = unlimited;
    Vec3 normal{0};

    void miss() { exit = -unlimited; }

    void enter_at(double distance, const Vec3& outward) {
        if (distance > enter) {
            enter = distance;
            normal = outward;
        }
    }

    void clip_to_face(const Ray& ray, const HalfSpace& face) {
        const double speed = glm::dot(face.normal, ray.direction);
        const double depth = face.offset - glm::dot(face.normal, ray.origin);
        if (speed < 0) {
            enter_at(depth / speed, face.normal);
        } else if (speed > 0) {
            exit = std::min(exit, depth / speed);
        } else if (depth < 0) {
            miss();
        }
    }

    /// As for each of a block's faces, with fewer branches.
    void clip_to_block(const Ray& ray, const Vec3& half) {
        for (const int axis : {1, 0, 2}) {
            const double speed = ray.direction[axis];
            const double facing = std::copysign(1.0, -speed);
            if (speed != 0) {
                Vec3 outward{0};
                outward[axis] = facing;
                enter_at((facing * half[axis] - ray.origin[axis]) / speed, outward);
                exit = std::min(exit, (-facing * half[axis] - ray.origin[axis]) / speed);
            } else if (std::abs(ray.origin[axis]) > half[axis]) {
                miss();
            }
        }
    }

    /// Clips to the points within `radius` of the origin, measured over the axes that are 1 in `axes`.
    void clip_to_round(const Ray& ray, double radius, const Vec3& axes) {
        const Vec3 origin = ray.origin * axes;
        const Vec3 direction = ray.direction * axes;
        const double speed_squared = glm::dot(direction, direction);
        // Going by the nearest point keeps a small ball exact from far away, where a discriminant would cancel.
        const double middle = speed_squared > 0 ? -glm::dot(origin, direction) / speed_squared : 0;
        const Vec3 nearest = origin + direction * middle;
        const double room = radius * radius - glm::dot(nearest, nearest);
        if (room < 0) {
            miss();
        } else if (speed_squared > 0) {
            const double half_chord = std::sqrt(room / speed_squared);
            enter_at(middle - half_chord, glm::normalize(nearest - direction * half_chord));
            exit = std::min(exit, middle + half_chord);
        }
    }
};

}  // namespace

std::optional<SurfaceHit> cast_ray(const Ray& ray, double max_distance, const Solid& solid) {
    const Convex convex(solid);
    const Mat3 axes = solid.rotation.matrix();
    const Ray local{(ray.origin - solid.position) * axes, ray.direction * axes};
    Chord chord;
    if (convex.shape == Shape::block) {
        chord.clip_to_block(local, convex.half);
    } else {
        for (const HalfSpace& face : convex.faces()) {
            chord.clip_to_face(local, face);
        }
    }
    if (convex.is_round()) {
        chord.clip_to_round(local, convex.half.y, {convex.shape == Shape::ball ? 1 : 0, 1, 1});
    }
    if (chord.enter < 0 || chord.enter > std::min(chord.exit, max_distance)) {
        return std::nullopt;
    }
    return SurfaceHit{chord.enter, axes * chord.normal};
}

}  // namespace trowel
