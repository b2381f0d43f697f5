#include "base/existing.hpp"
#include "world/quantization.hpp"

#include <trowel/tools/sight.hpp>
#include <trowel/world/ground.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel {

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
    return aim_along(world, line_through(pixel));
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
            if (std::ranges::any_of(world.solids_of(existing(world.object(id))), holds_speck)) {
                return Hit{.point = start, .object = id};
            }
        }
    }
    return aim(world, pixel);
}

std::vector<ObjectId> Sight::shown_of(const World& world, std::vector<ObjectId> ids) const {
    std::erase_if(ids, [&](ObjectId id) { return cut && world.bounds(id).low.y >= *cut; });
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
