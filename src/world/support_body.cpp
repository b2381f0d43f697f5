#include "world/support_body.hpp"

#include "geometry/collision_set.hpp"
#include "geometry/distance.hpp"
#include "world/internals.hpp"

#include <trowel/world/ground.hpp>

namespace trowel {
namespace {

double squared_gap_between(const Bounds& first, const Bounds& second) {
    const Vec3 gap = glm::max(glm::max(first.low - second.high, second.low - first.high), 0.0);
    return glm::dot(gap, gap);
}

bool boxes_overlap(const Bounds& first, const Bounds& second) {
    const Vec3 depth = glm::min(first.high - second.low, second.high - first.low);
    return std::min({depth.x, depth.y, depth.z}) > overlap_depth;
}

/// Whether `test(solid)` holds for one of the body's solids that meets the bounds.
bool any_solid_near(const SupportBody& body, const Bounds& bounds, const auto& test) {
    return std::ranges::any_of(body.shape->collider, [&](const Solid& local) {
        const Solid solid = body.pose.place(local);
        return bounds_of(solid).meets(bounds) && test(solid);
    });
}

/// Whether `test(own, other)` holds for two solids whose bounds are within `distance` of each other.
bool any_solid_pair(const SupportBody& body, const SupportBody& other, double distance, const auto& test) {
    return any_solid_near(body, other.bounds.grown(distance), [&](const Solid& own) {
        return any_solid_near(other, bounds_of(own).grown(distance),
                              [&](const Solid& others) { return test(own, others); });
    });
}

bool overlaps_if_lowered(const SupportBody& body, const SupportBody& other, double gap) {
    const bool do_bounds_overlap =
        boxes_overlap({body.bounds.low - up * gap, body.bounds.high - up * gap}, other.bounds);
    if (!do_bounds_overlap || (body.is_box && other.is_box)) {
        return do_bounds_overlap;
    }
    return any_solid_pair(body, other, gap, [&](const Solid& own, const Solid& others) {
        return overlaps(moved(own, -up * gap), others);
    });
}

bool touches_surfaces(const SupportBody& body, const Surfaces& surfaces, double distance) {
    const auto touches = [&](const Solid& solid) {
        const auto is_near = [&](const auto& other) { return come_within(solid, other, distance); };
        return std::ranges::any_of(surfaces.solids, is_near) || std::ranges::any_of(surfaces.triangles, is_near);
    };
    return (surfaces.plane && body.bounds.low.y - *surfaces.plane <= distance) ||
           (surfaces.solids.size() + surfaces.triangles.size() > 0 &&
            any_solid_near(body, body.bounds.grown(1), touches));
}

/// A game's own obstacles need not list their surfaces.
bool stands_on(const Obstacles& obstacles, const SupportBody& body, double distance) {
    std::vector<Solid> solids = body.shape->collider;
    for (Solid& solid : solids) {
        solid = body.pose.place(solid);
    }
    return obstacles.sweep(Cluster(std::move(solids)), Vec3{0}, -up, distance).has_value();
}

}  // namespace

std::optional<SupportShape> SupportShape::of(const Piece& piece, const Grid& grid) {
    const PieceKind* kind = grid.kind_named(piece.name);
    if (kind == nullptr || !kind->support) {
        return std::nullopt;
    }
    SupportShape shape{*kind->support, grid.collider_of({.name = piece.name, .form = piece.form})};
    for (const Solid& solid : shape.collider) {
        shape.bounds.include(bounds_of(solid));
    }
    const Solid& first = shape.collider.front();
    shape.is_box =
        shape.collider.size() == 1 && Convex(first).shape == Shape::block && first.rotation.is_axis_aligned();
    return shape;
}

SupportBody::SupportBody(const SupportShape& its_shape, const Pose& its_pose)
    : shape(&its_shape), pose(its_pose), is_box(its_shape.is_box) {
    if (pose.rotation == Rotation()) {
        const Vec3 first = turned(shape->bounds.low, pose.turns);
        const Vec3 second = turned(shape->bounds.high, pose.turns);
        bounds = {pose.origin + glm::min(first, second), pose.origin + glm::max(first, second)};
    } else {
        bounds = bounds_of(pose.place({.position = shape->bounds.center(), .size = shape->bounds.size()}));
        is_box = is_box && pose.rotation.is_axis_aligned();
    }
}

std::optional<int> loss_between(const SupportBody& giver, const SupportBody& receiver, const Grid& grid) {
    const double distance = touching_distance(grid);
    if (squared_gap_between(giver.bounds, receiver.bounds) > distance * distance) {
        return std::nullopt;
    }
    const bool is_below = giver.bounds.high.y <= receiver.bounds.center().y + 1e-6;
    if (is_below && overlaps_if_lowered(receiver, giver, grid.support_gap)) {
        return receiver.shape->support.loss_up;
    }
    const auto touch = [&](const Solid& own, const Solid& other) { return come_within(own, other, distance); };
    const bool touches = (giver.is_box && receiver.is_box) || any_solid_pair(receiver, giver, distance, touch);
    return touches ? std::optional(receiver.shape->support.loss_across) : std::nullopt;
}

bool touches_land(const World& world, const SupportBody& body) {
    const double distance = touching_distance(world.grid());
    const Surfaces surfaces = world.land_near(body.bounds.grown(distance));
    if (touches_surfaces(body, surfaces, distance)) {
        return true;
    }
    if (!surfaces.plane) {
        const Vec3 inside = body.pose.place(body.shape->collider.front()).position;
        if (const std::optional<Hit> ground = ground_under(world.ground(), inside);
            ground && ground->point.y > inside.y) {
            return true;
        }
    }
    return std::ranges::any_of(WorldInternals::added_scenery(world),
                               [&](const auto& scenery) { return stands_on(*scenery, body, distance); });
}

}  // namespace trowel
