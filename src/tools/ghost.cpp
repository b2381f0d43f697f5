#include "geometry/axes.hpp"
#include "geometry/convex.hpp"
#include "tools/increments.hpp"
#include "world/quantization.hpp"

#include <trowel/tools/ghost.hpp>

namespace trowel {
namespace {

/// Below the narrowest face, and above what rounding makes of none.
constexpr double min_face_width = 1e-4;

/// The plane that a ghost lies on, in the world.
struct RestPlane {
    Rotation rotation;  ///< The ghost's. One of its axes is along `normal`.
    Vec3 normal;
    Vec3 point;                    ///< Where the pointer is.
    std::optional<Vec3> corner{};  ///< Where steps count from; none where `point` has been snapped already.
    std::optional<Vec3> middle{};  ///< Of the face, which tells on which side of the corner it lies.
};

/// A hit in its target's own frame.
struct LocalHit {
    Solid target;
    Convex convex;
    Mat3 axes;
    Vec3 point;
    Vec3 normal;

    LocalHit(const Hit& hit, const Solid& solid)
        : target(solid),
          convex(solid),
          axes(solid.rotation.matrix()),
          point((hit.point - solid.position) * axes),
          normal(hit.normal * axes) {}

    [[nodiscard]] Vec3 to_world(const Vec3& local) const { return target.position + axes * local; }
    [[nodiscard]] Rotation lying_on(const Vec3& slope) const {
        return target.rotation * Rotation::tilting_up_to(slope);
    }
};

RestPlane plane_on_face(const LocalHit& hit, const HalfSpace& face) {
    Few<Vec3, 8> corners;
    Vec3 sum{0};
    for (const Vec3& corner : hit.convex.corners()) {
        if (std::abs(glm::dot(face.normal, corner) - face.offset) < 1e-7) {
            corners.add(corner);
            sum += corner;
        }
    }
    const auto distance = [&](const Vec3& corner) { return glm::distance(corner, hit.point); };
    const bool is_slope = face.offset == 0;
    return {.rotation = is_slope ? hit.lying_on(face.normal) : hit.target.rotation,
            .normal = hit.axes * face.normal,
            .point = hit.to_world(hit.point),
            .corner = hit.to_world(*std::ranges::min_element(corners, {}, distance)),
            .middle = hit.to_world(sum / static_cast<double>(corners.size()))};
}

/// The direction to a nearby point of a circle or sphere that is a whole number of steps from the nearest pole, as
/// seen from above that pole. So the very top of a ball can be hit.
Vec3 snapped_normal(const Vec3& normal, double radius, double increment) {
    const int pole = longest_axis(normal);
    Vec3 across{0};
    for (const int axis : {(pole + 1) % 3, (pole + 2) % 3}) {
        across[axis] = snapped(normal[axis] * radius, increment) / radius;
    }
    // Steps that are large for the ball can round outward over its side; then they round inward instead.
    if (glm::dot(across, across) > 0.8) {
        across = glm::trunc(normal * radius / increment) * increment / radius;
        across[pole] = 0;
    }
    across[pole] = std::copysign(std::sqrt(1 - glm::dot(across, across)), normal[pole]);
    return across;
}

RestPlane plane_on_curve(const LocalHit& hit, double increment) {
    const double radius = hit.convex.half.y;
    if (hit.convex.shape == Shape::ball) {
        const Vec3 normal = snapped_normal(hit.normal, radius, increment);
        return {.rotation = hit.lying_on(normal), .normal = hit.axes * normal, .point = hit.to_world(normal * radius)};
    }
    const Vec3 normal = snapped_normal({0, hit.normal.y, hit.normal.z}, radius, increment);
    const auto along_side = [&](double x) { return hit.to_world(normal * radius + Vec3{x, 0, 0}); };
    return {.rotation = hit.lying_on(normal),
            .normal = hit.axes * normal,
            .point = along_side(hit.point.x),
            .corner = along_side(std::copysign(hit.convex.half.x, hit.point.x)),
            .middle = along_side(0)};
}

RestPlane plane_at(const Hit& hit, double increment) {
    if (!hit.solid) {
        return {.rotation = Rotation::tilting_up_to(hit.normal),
                .normal = hit.normal,
                .point = hit.point,
                .corner = Vec3{0}};
    }
    const LocalHit local(hit, *hit.solid);
    const auto faces = local.convex.faces();
    const auto alignment = [&](const HalfSpace& face) { return glm::dot(face.normal, local.normal); };
    const HalfSpace* face = std::ranges::max_element(faces, {}, alignment);
    const bool is_flat = face != faces.end() && alignment(*face) > 0.5;
    return is_flat ? plane_on_face(local, *face) : plane_on_curve(local, increment);
}

/// How far along `tangent` the ghost moves to put its edge on a step.
double shift_to_step(const RestPlane& plane, const Vec3& corner, const Vec3& tangent, double half_width,
                     double increment) {
    const double room = plane.middle ? glm::dot(*plane.middle - corner, tangent) : 1;
    // A cylinder's side is a line, with no width to step across.
    if (std::abs(room) < min_face_width) {
        return 0;
    }
    const double inward = room > 0 ? 1 : -1;
    const double edge = inward * glm::dot(plane.point - corner, tangent) - half_width;
    return inward * (snapped(edge, increment) - edge);
}

}  // namespace

Solid place_ghost(Solid ghost, const Hit& hit, double increment, const std::optional<Rotation>& facing) {
    const RestPlane plane = plane_at(hit, increment);
    ghost.rotation = plane.rotation;
    if (facing) {
        ghost.rotation = plane.rotation * (plane.rotation.inverse() * *facing).nearest_axis_aligned();
    }
    ghost.position = Vec3{0};
    Vec3 position = plane.point + plane.normal * reach_of(ghost, -plane.normal);
    const Mat3 axes = ghost.rotation.matrix();
    const Vec3 half = filled_size(ghost) * 0.5;
    const int upright = longest_axis(plane.normal * axes);
    for (const int axis : {(upright + 1) % 3, (upright + 2) % 3}) {
        if (plane.corner) {
            position += axes[axis] * shift_to_step(plane, *plane.corner, axes[axis], half[axis], increment);
        }
    }
    ghost.position = quantize(position);
    return ghost;
}

}  // namespace trowel
