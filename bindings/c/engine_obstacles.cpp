#include "engine_obstacles.hpp"

#include "values.hpp"

namespace trowel::c {
namespace {

/// A sweep looks this many skins further than it goes, so that it sees a surface which it nears at a shallow angle.
constexpr double skins_of_lookahead = 64;
/// A solid that still overlaps after so many steps, each half its own length, never comes out.
constexpr int most_steps_to_leave = 256;

/// The engine's answer, unless it makes no sense.
std::optional<Contact> contact_of(const trowel_hit& hit, double max_distance) {
    const std::optional<Vec3> normal = direction_of(from_c(hit.normal));
    const bool is_sound = normal && std::isfinite(hit.distance) && hit.distance >= 0 && hit.distance <= max_distance;
    return is_sound ? std::optional(Contact{.distance = hit.distance, .normal = *normal}) : std::nullopt;
}

/// The centre of mass, in the solid's frame and in multiples of its size.
Vec3 centroid_of(Shape shape) {
    if (shape == Shape::wedge) {
        return Vec3{0, -1, 1} / 6.0;
    }
    return shape == Shape::corner_wedge ? Vec3{1, -2, -1} / 8.0 : Vec3{0};
}

}  // namespace

EngineObstacles::EngineObstacles(const trowel_obstacles& callbacks) : callbacks_(callbacks) {
    require((callbacks.overlaps == nullptr) == (callbacks.sweep == nullptr),
            "Give both overlaps and sweep, or neither");
    require(callbacks.skin >= 0 && callbacks.skin <= 1, "The skin must be from 0 to 1");
    callbacks_.skin = callbacks.skin > 0 ? callbacks.skin : touch_tolerance;
}

std::optional<Hit> EngineObstacles::cast_ray(const Ray& ray, double max_distance) const {
    const trowel_ray given{to_c(ray.origin), to_c(ray.direction)};
    trowel_hit hit{};
    if (callbacks_.cast_ray == nullptr || callbacks_.cast_ray(callbacks_.user, &given, max_distance, &hit) == 0) {
        return std::nullopt;
    }
    const std::optional<Contact> found = contact_of(hit, max_distance);
    return found ? std::optional(Hit{found->distance, ray.at(found->distance), found->normal}) : std::nullopt;
}

std::optional<Contact> EngineObstacles::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                              double max_distance) const {
    if (is_clear(mover, offset, offset + direction * std::min(max_distance, 4 * max_coordinate))) {
        return std::nullopt;
    }
    std::optional<Contact> first;
    for (const Solid& solid : mover.solids()) {
        if (overlaps(moved(solid, offset))) {
            return Contact{.overlapping = true, .normal = -direction};
        }
        if (const std::optional<Contact> contact = sweep(moved(solid, offset), direction, max_distance)) {
            max_distance = contact->distance;
            first = contact;
        }
    }
    return first;
}

std::optional<double> EngineObstacles::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                         const Vec3& direction) const {
    if (is_clear(mover, offset, offset)) {
        return std::nullopt;
    }
    for (const Solid& solid : mover.solids()) {
        if (overlaps(moved(solid, offset))) {
            return distance_to_leave(moved(solid, offset), direction);
        }
    }
    return std::nullopt;
}

/// A slope passes through the centre of its box, so a wedge is shrunk toward its centroid, and by twice as much.
Solid EngineObstacles::shrunk(const Solid& solid) const {
    const Vec3 centroid = centroid_of(solid.shape);
    const Vec3 loss = glm::min(Vec3{(centroid == Vec3{0} ? 2 : 4) * callbacks_.skin}, solid.size / 2.0);
    return {solid.shape, solid.position + solid.rotation.matrix() * (centroid * loss), solid.size - loss,
            solid.rotation};
}

bool EngineObstacles::overlaps(const Solid& solid) const {
    const trowel_solid given = to_c(shrunk(solid));
    return callbacks_.overlaps(callbacks_.user, &given) != 0;
}

/// Whether no query about the cluster's solids could find anything. One box spares asking about a whole castle.
bool EngineObstacles::is_clear(const Cluster& mover, const Vec3& from, const Vec3& to) const {
    if (callbacks_.overlaps == nullptr) {
        return true;
    }
    const Vec3 low = mover.bounds().low + glm::min(from, to);
    const Vec3 high = mover.bounds().high + glm::max(from, to);
    return mover.solids().size() > 1 && !overlaps({.position = (low + high) / 2.0, .size = high - low});
}

std::optional<Contact> EngineObstacles::sweep(const Solid& solid, const Vec3& direction, double max_distance) const {
    const Solid inner = shrunk(solid);
    const trowel_solid given = to_c(inner);
    const trowel_vec3 way = to_c(direction);
    const double reach = max_distance + skins_of_lookahead * callbacks_.skin;
    trowel_hit hit{};
    const bool is_hit = callbacks_.sweep(callbacks_.user, &given, &way, reach, &hit) != 0;
    std::optional<Contact> contact = is_hit ? contact_of(hit, reach) : std::nullopt;
    const double approach = contact ? -glm::dot(contact->normal, direction) : 0;
    if (!contact || approach <= 0) {
        return std::nullopt;
    }
    const double inset = reach_of(solid, -contact->normal) - reach_of(inner, -contact->normal);
    contact->distance = std::max(contact->distance - inset / approach, 0.0);
    return contact->distance <= max_distance ? contact : std::nullopt;
}

/// An engine cannot sweep from inside, so this steps along to a free place, and sweeps back from there.
double EngineObstacles::distance_to_leave(const Solid& solid, const Vec3& direction) const {
    const double step = (reach_of(solid, direction) + reach_of(solid, -direction)) / 2;
    for (int steps = 1; steps <= most_steps_to_leave; ++steps) {
        if (const Solid ahead = moved(solid, direction * (steps * step)); !overlaps(ahead)) {
            return steps * step - sweep(ahead, -direction, step).value_or(Contact()).distance;
        }
    }
    return unlimited;
}

}  // namespace trowel::c
