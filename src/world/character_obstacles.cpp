#include "world/character_obstacles.hpp"

#include "base/existing.hpp"
#include "geometry/convex.hpp"
#include "world/finding.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr std::uint64_t steps_of_question = 8;
constexpr std::uint64_t steps_of_solid = 3;
// A character is a cylinder, so even its contact with a flat shape may have to be searched for.
constexpr std::uint64_t steps_of_flat_contact = 40;
constexpr std::uint64_t steps_of_round_contact = 160;

/// Whether a side of the solid's own box keeps it out of the bounds. A turned plank's bounds are mostly empty.
bool is_kept_out(const Solid& solid, const Bounds& bounds) {
    const Mat3 axes = solid.rotation.matrix();
    const Vec3 half = bounds.size() * 0.5;
    const Vec3 reach = half * Mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2]));
    const Vec3 gap = glm::abs((bounds.center() - solid.position) * axes) - reach - Convex(solid).half;
    return std::max({gap.x, gap.y, gap.z}) > 0;
}

/// Neighbours that only touch it are left out, but not those at its far end.
Bounds swept_bounds(const Solid& body, const Vec3& travel) {
    Bounds bounds = bounds_of(body).grown(-shallow);
    const Vec3 ahead = travel + glm::sign(travel) * (2 * touch_tolerance);
    bounds.include({bounds.low + ahead, bounds.high + ahead});
    return bounds;
}

}  // namespace

bool CharacterObstacles::is_obstacle(const ObjectTable& table, std::uint32_t row) const {
    const World& world = world_;
    const ObjectId id = table.id_at(row);
    if (std::ranges::binary_search(ignored_, id)) {
        return false;
    }
    if (const PartTable& parts = WorldInternals::parts(world); &table == &parts) {
        return parts.collides(row) && !world.motion_state().parts.contains(id);
    }
    return kind_ == Walker::Kind::player || blocks_paths(existing(world.piece(id)), world.grid());
}

std::vector<CharacterObstacles::Candidate> CharacterObstacles::candidates_in(const Bounds& bounds) const {
    WorkMeter& meter = meter_;
    std::vector<Candidate> candidates;
    const auto add_object = [&](const ObjectTable& table, std::uint32_t row) {
        const std::size_t count = table.solid_count(row);
        for (std::size_t index = is_obstacle(table, row) ? count : 0; index-- > 0;) {
            if (const Solid solid = table.solid(row, index); !is_kept_out(solid, bounds)) {
                candidates.push_back({table.id_at(row), solid});
            }
        }
        return meter.spend(count * steps_of_solid);
    };
    if (!meter.spend(steps_of_question) || !for_each_object_near(world_, bounds, add_object)) {
        return {};
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::id);
    const Solid* last = nullptr;
    for (const Candidate& candidate : candidates) {
        if (last == nullptr || candidate.solid != *last) {
            meter.spend(Convex(candidate.solid).is_round() ? steps_of_round_contact : steps_of_flat_contact);
        }
        last = &candidate.solid;
    }
    return meter.is_exhausted() ? std::vector<Candidate>() : std::move(candidates);
}

template <class Visit>
void CharacterObstacles::for_each_solid_in(const Bounds& bounds, Visit visit) const {
    const std::vector<Candidate> candidates = candidates_in(bounds);
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        // Copies that were made in one spot are as one.
        if (index == 0 || candidates[index].solid != candidates[index - 1].solid) {
            visit(candidates[index].solid);
        }
    }
}

CharacterObstacles CharacterObstacles::without_overlapped(const Solid& body) const {
    CharacterObstacles others = *this;
    std::optional<Solid> last;
    bool is_overlapped = false;
    for (const auto& [id, solid] : candidates_in(bounds_of(body))) {
        is_overlapped = std::exchange(last, solid) == solid ? is_overlapped : overlaps(body, solid);
        if (is_overlapped) {
            others.ignored_.push_back(id);
        }
    }
    std::ranges::sort(others.ignored_);
    return others;
}

bool CharacterObstacles::meets_truss(const Solid& probe) const {
    bool meets = false;
    for_each_solid_in(swept_bounds(probe, Vec3{0}), [&](const Solid& solid) {
        meets = meets || (solid.shape == Shape::truss && overlaps(probe, solid));
    });
    return meets;
}

std::optional<Hit> CharacterObstacles::cast_ray(const Ray& ray, double max_distance) const {
    std::optional<Hit> nearest;
    WorldInternals::for_each_land(world_, [&](const Obstacles& land) {
        const std::optional<Hit> hit = land.cast_ray(ray, nearest ? nearest->distance : max_distance);
        nearest = hit ? hit : nearest;
    });
    const Vec3 end = ray.at(max_distance);
    const Bounds bounds = Bounds{glm::min(ray.origin, end), glm::max(ray.origin, end)}.grown(touch_tolerance);
    for_each_solid_in(bounds, [&](const Solid& solid) {
        // Rounding must not hand a tie to the ground.
        const double reach = nearest ? std::min(nearest->distance + 1e-6, max_distance) : max_distance;
        if (const std::optional<SurfaceHit> hit = trowel::cast_ray(ray, reach, solid)) {
            nearest = Hit{hit->distance, ray.at(hit->distance), hit->normal};
        }
    });
    return nearest;
}

std::optional<Contact> CharacterObstacles::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                                 double max_distance) const {
    const Solid body = moved(mover.solids().front(), offset);
    std::optional<Contact> first;
    const auto try_sweep = [&](const auto& sweep_within) {
        if (!first || !first->overlapping) {
            const std::optional<Contact> contact = sweep_within(first ? first->distance : max_distance);
            first = contact ? contact : first;
        }
    };
    for_each_solid_in(swept_bounds(body, direction * std::max(max_distance, 0.0)), [&](const Solid& solid) {
        try_sweep([&](double reach) { return trowel::sweep(body, direction, reach, solid); });
    });
    if (meter_.get().is_exhausted()) {
        return Contact{.normal = -direction};
    }
    WorldInternals::for_each_land(world_, [&](const Obstacles& land) {
        try_sweep([&](double reach) { return land.sweep(mover, offset, direction, reach); });
    });
    return first;
}

std::optional<double> CharacterObstacles::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                            const Vec3& direction) const {
    std::optional<double> distance;
    WorldInternals::for_each_land(world_, [&](const Obstacles& land) {
        distance = distance ? distance : land.distance_to_leave(mover, offset, direction);
    });
    if (distance) {
        return distance;
    }
    const Solid body = moved(mover.solids().front(), offset);
    for_each_solid_in(swept_bounds(body, Vec3{0}), [&](const Solid& solid) {
        distance = std::max(distance, trowel::distance_to_leave(body, direction, solid));
    });
    return meter_.get().is_exhausted() ? unlimited : distance;
}

}  // namespace trowel
