#include "base/existing.hpp"
#include "tools/unseen.hpp"
#include "world/id_lists.hpp"
#include "world/quantization.hpp"

#include <trowel/tools/sight.hpp>
#include <trowel/world/ground.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel {

bool MarkedObjects::contains(const World& world, ObjectId id) const {
    return objects.contains(id) || (!groups.empty() && contains(world.group_path_of(id)));
}

bool MarkedObjects::contains(const GroupPath& path) const {
    return !path.empty() && (groups.contains(path.id()) || contains(path.parent()));
}

std::vector<ObjectId> MarkedObjects::ids(const World& world) const {
    std::vector<ObjectId> all(objects.begin(), objects.end());
    for (const GroupId group : groups) {
        std::ranges::copy(world.members_of(group), std::back_inserter(all));
    }
    sort_and_drop_repeats(all);
    return all;
}

Sightline past_unseen(const Obstacles& obstacles, Sightline line, const std::function<bool(ObjectId)>& is_unseen) {
    constexpr int most_passed = 1000;
    // A ray does not meet the solid that it starts in.
    constexpr double step_inside = 2 * touch_tolerance;
    for (int passed = 0; is_unseen && passed < most_passed; ++passed) {
        const std::optional<Hit> hit = obstacles.cast_ray(line.ray, line.length);
        if (!hit || !is_unseen(hit->object)) {
            break;
        }
        const double step = std::min(hit->distance + step_inside, line.length);
        line = {{line.ray.at(step), line.ray.direction}, line.length - step};
    }
    return line;
}

Sightline Sight::past_hidden(const World& world, const Sightline& line) const {
    const auto is_hidden = [&](ObjectId id) { return hidden.contains(world, id); };
    return hidden.empty() ? line : past_unseen(Surroundings(world), line, is_hidden);
}

Sightline Sight::line_through(const Pixel& pixel) const {
    const Ray ray = view.ray_through(pixel);
    if (!cut) {
        return {ray, distance};
    }
    const double to_cut = (*cut - ray.origin.y) / ray.direction.y;
    const bool crosses = to_cut > 0 && to_cut < distance;
    if (ray.origin.y <= *cut) {
        return {ray, crosses ? to_cut : distance};
    }
    return crosses ? Sightline{{ray.at(to_cut), ray.direction}, distance - to_cut} : Sightline{ray, 0};
}

std::optional<Hit> Sight::aim(const World& world, const Pixel& pixel) const {
    return aim_along(world, past_hidden(world, line_through(pixel)));
}

std::optional<Hit> Sight::aim_along(const World& world, const Sightline& line) {
    std::vector<ObjectId> moving(world.motion_state().parts.size());
    std::ranges::transform(world.motion_state().parts, moving.begin(), [](const auto& entry) { return entry.first; });
    return Surroundings(world, std::move(moving)).cast_ray(line.ray, line.length);
}

std::optional<Hit> Sight::pick(const World& world, const Pixel& pixel) const {
    const Vec3 start = line_through(pixel).ray.origin;
    if (cut && std::abs(start.y - *cut) < touch_tolerance) {
        const Solid speck{.position = start, .size = Vec3{4 * touch_tolerance}};
        for (const ObjectId id : world.objects_near(bounds_of(speck))) {
            const auto holds_speck = [&](const Solid& solid) { return overlaps(solid, speck); };
            if (!hidden.contains(world, id) &&
                std::ranges::any_of(world.solids_of(existing(world.object(id))), holds_speck)) {
                return Hit{.point = start, .object = id};
            }
        }
    }
    return aim(world, pixel);
}

std::vector<ObjectId> Sight::shown_of(const World& world, std::vector<ObjectId> ids) const {
    std::erase_if(ids, [&](ObjectId id) {
        return (cut && world.bounds(id).low.y >= *cut) || hidden.contains(world, id) || locked.contains(world, id);
    });
    return ids;
}

double cut_height_for(const World& world, const Hit& hit) {
    // Just under a surface, so that none of it is left lying in the cut.
    constexpr double margin = 0.1;
    const double ground = ground_under(world.ground(), hit.point).value_or(hit).point.y;
    const double level = world.lattice().level_height;
    const Bounds bounds = world.bounds(hit.object);
    const bool is_overhead = !bounds.empty() && bounds.low.y >= ground + level - touch_tolerance;
    return quantize((is_overhead ? bounds.low.y : std::max(hit.point.y, ground + level)) - margin);
}

}  // namespace trowel
