#include "rules/bodies.hpp"
#include "tools/increments.hpp"
#include "tools/level_planes.hpp"
#include "tools/unseen.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/free_pieces.hpp>
#include <trowel/tools/dragger.hpp>

namespace trowel {
namespace {

/// The upward part of the normal of a face tilted by 60 degrees, less rounding.
constexpr double steepest_floor = 0.5 - 1e-6;

/// How many times further off than the last aim a drag through the sky may be carried.
constexpr double sky_range = 4;

Vec3 snapped_along(const Vec3& offset, const Vec3& axis, double increment) {
    return axis * snapped(glm::dot(offset, axis), increment);
}

double grip_height_of(const Cluster& cluster, const Vec3& point, const Lattice& lattice) {
    const double height = point.y - cluster.bounds().low.y;
    const bool is_on_build = point.y <= cluster.bounds().high.y + touch_tolerance;
    return is_on_build && height > 2 * lattice.level_height + touch_tolerance ? height : 0;
}

void lower_to(const Piece& piece, const Lattice& lattice, std::optional<double>& plane) {
    if (!piece.is_free()) {
        plane = std::min(plane.value_or(unlimited), lattice.point_at(piece.placement.cell).y);
    }
}

std::optional<double> lowest_plane_of(const World& world, std::span<const ObjectId> ids) {
    std::optional<double> lowest;
    for (const ObjectId id : world.piece_count() > 0 ? ids : std::span<const ObjectId>()) {
        if (const std::optional<Piece> piece = world.piece(id)) {
            lower_to(*piece, world.lattice(), lowest);
        }
    }
    return lowest;
}

}  // namespace

std::optional<Dragger> Dragger::grab(const World& world, std::vector<ObjectId> ids, const Vec3& point) {
    ids = has_free_pieces(world) ? with_carried(world, std::move(ids)) : std::move(ids);
    std::optional<Cluster> cluster = world.cluster(ids);
    if (!cluster) {
        return std::nullopt;
    }
    const std::optional<double> lowest_plane = lowest_plane_of(world, ids);
    return Dragger(world, std::move(ids), std::move(*cluster), lowest_plane, point);
}

Dragger Dragger::carry(const World& world, const Build& build, const Vec3& point, std::vector<ObjectId> ignored) {
    std::optional<double> lowest_plane;
    for (const Object& object : build) {
        if (const auto* piece = std::get_if<Piece>(&object)) {
            lower_to(*piece, world.lattice(), lowest_plane);
        }
    }
    return {world, std::move(ignored), cluster_of(build, world), lowest_plane, point};
}

Dragger::Dragger(const World& world, std::vector<ObjectId> ids, Cluster cluster, std::optional<double> lowest_plane,
                 const Vec3& point)
    : world_(&world),
      cluster_(std::move(cluster)),
      lowest_plane_(lowest_plane),
      surroundings_(world, std::move(ids)),
      grip_height_(grip_height_of(cluster_, point, world.lattice())),
      held_point_(point),
      grabbed_point_(point),
      last_aim_(grabbed_point_) {}

/// Goes through the point that lies the grip's height below the pointer, at the distance where the build was grabbed.
/// A wall that is nearer than that is being aimed at itself.
Ray Dragger::take_aim(const Ray& pointer, const DragOptions& options) {
    grabbed_point_ = held_point_;
    if (grip_height_ == 0 || !options.aims_by_base) {
        return pointer;
    }
    const double distance = glm::distance(pointer.origin, held_point_);
    const Sightline line = past_unseen(surroundings_, {pointer, distance}, options.is_unseen);
    const std::optional<Hit> nearer = surroundings_.cast_ray(line.ray, line.length);
    const Vec3 drop = nearer && nearer->normal.y < steepest_floor ? Vec3{0} : up * grip_height_;
    grabbed_point_ = held_point_ - drop;
    return {pointer.origin, direction_of(pointer.direction * distance - drop).value_or(pointer.direction)};
}

Vec3 Dragger::follow(const Ray& pointer, const DragOptions& options) {
    const Ray aim = take_aim(pointer, options);
    const Sightline line = past_unseen(surroundings_, {aim, options.aim_distance}, options.is_unseen);
    const std::optional<Hit> hit =
        stopped_by_sea(surroundings_.cast_ray(line.ray, line.length), line.ray, line.length, options.sea_level);
    last_aim_ = hit ? hit->point : last_aim_;
    if (lowest_plane_) {
        return quantize(step_by_cells(aim, hit, *lowest_plane_));
    }
    if (!hit) {
        return quantize(raised(surroundings_, hold_in_sky(aim, options.increment)));
    }
    const bool is_floor = hit->normal.y >= steepest_floor;
    return quantize(is_floor ? rest_on_floor(*hit, options.increment) : rest_against(*hit, options.increment));
}

Vec3 Dragger::rest_on_floor(const Hit& hit, double increment) const {
    // Its underside starts at the floor's height beneath the grabbed point. Clearing a slope's whole plane instead
    // could lift a long selection through the roof.
    Vec3 offset = steps_toward(hit, up, increment);
    const Vec3 beneath = grabbed_point_ + offset;
    offset.y = beneath.y + glm::dot(hit.point - beneath, hit.normal) / hit.normal.y - cluster_.bounds().low.y;
    offset = raised(world_->ground(), offset);
    return find_rest(offset, up, unlimited).value_or(offset);
}

Vec3 Dragger::rest_against(const Hit& hit, double increment) const {
    const bool is_wall = hit.normal.y > -steepest_floor;
    const Vec3 approach = is_wall ? hit.normal : up;
    const Vec3 flush = made_flush(steps_toward(hit, approach, increment), hit, approach);
    Vec3 offset = raised(world_->ground(), flush);
    Vec3 outward = hit.normal;
    if (is_wall && offset != flush) {
        // Standing on the ground, it can only meet a leaning wall by moving level.
        outward = glm::normalize(Vec3{hit.normal.x, 0, hit.normal.z});
        offset = raised(world_->ground(), made_flush(offset, hit, outward));
    }
    const std::optional<Vec3> rested = find_rest(offset, outward, cluster_.reach(outward) + cluster_.reach(-outward));
    return rested ? *rested : raised(surroundings_, offset);
}

/// The offset, square to `approach`, that brings the grabbed point nearest the hit. Floors and ceilings are approached
/// straight up or down, which keeps a build on the grid over any slope.
Vec3 Dragger::steps_toward(const Hit& hit, const Vec3& approach, double increment) const {
    const Vec3 sideways = direction_of(glm::cross(up, approach)).value_or(Vec3{1, 0, 0});
    const Vec3 wanted = hit.point - grabbed_point_;
    return snapped_along(wanted, sideways, increment) +
           snapped_along(wanted, glm::cross(sideways, approach), increment);
}

/// Moves along `approach`, either way, until the selection just touches the plane of the face from outside.
Vec3 Dragger::made_flush(const Vec3& offset, const Hit& hit, const Vec3& approach) const {
    const double depth = glm::dot(hit.point - offset, hit.normal) + cluster_.reach(-hit.normal);
    return offset + approach * (depth / glm::dot(approach, hit.normal));
}

Vec3 Dragger::step_by_cells(const Ray& pointer, const std::optional<Hit>& hit, double base) const {
    const Vec3 spacing = world_->lattice().spacing();
    Vec3 wanted = hit ? hit->point - grabbed_point_ : hold_in_sky(pointer, 0);
    if (hit) {
        // Onto the level that the aimed point is in, as a piece from the palette would go.
        wanted.y = std::floor((hit->point.y + hit->normal.y * 2 * touch_tolerance - base) / spacing.y) * spacing.y;
    }
    return {snapped(wanted.x, spacing.x), snapped(wanted.y, spacing.y), snapped(wanted.z, spacing.z)};
}

Vec3 Dragger::hold_in_sky(const Ray& pointer, double increment) const {
    // The upright plane through the last aim that faces the viewer. A ray that misses it still carries the selection.
    const Vec3 to_aim = last_aim_ - pointer.origin;
    const Vec3 facing = direction_of({to_aim.x, 0, to_aim.z}).value_or(pointer.direction);
    const double to_plane = glm::dot(to_aim, facing) / glm::dot(pointer.direction, facing);
    const double furthest = sky_range * glm::length(to_aim);
    const Vec3 wanted = pointer.at(to_plane > 0 && to_plane < furthest ? to_plane : furthest) - grabbed_point_;
    return {snapped(wanted.x, increment), snapped(wanted.y, increment), snapped(wanted.z, increment)};
}

/// Moves out to the first free place if the selection overlaps anything, and otherwise in to first contact.
/// Nothing if it cannot get free within `max_distance`.
std::optional<Vec3> Dragger::find_rest(const Vec3& offset, const Vec3& outward, double max_distance) const {
    const std::optional<Contact> contact = surroundings_.sweep(cluster_, offset, -outward, max_distance);
    if (!contact || !contact->overlapping) {
        return contact ? offset - outward * contact->distance : offset;
    }
    const std::optional<double> rise = surroundings_.distance_to_free(cluster_, offset, outward, max_distance);
    return rise ? std::optional(offset + outward * *rise) : std::nullopt;
}

Vec3 Dragger::raised(const Obstacles& obstacles, const Vec3& offset) const {
    return offset + up * obstacles.distance_to_free(cluster_, offset, up, unlimited).value_or(0);
}

}  // namespace trowel
