#include "physics/static_body_cache.hpp"

#include "base/existing.hpp"
#include "world/finding.hpp"
#include "world/id_lists.hpp"

#include <set>

namespace trowel {
namespace {

constexpr double most_squares_across = 256;
constexpr std::size_t most_triangles_in_patch = 32'768;

// In steps of work. Jolt takes far longer to make a hull than any other shape.
constexpr std::uint64_t steps_of_lookup = 4;
constexpr std::uint64_t steps_of_body = 100;
constexpr std::uint64_t steps_of_hull = 1000;
constexpr std::uint64_t steps_of_triangle = 60;

Material material_of(const Object& object, const Grid& grid) {
    if (const auto* part = std::get_if<Part>(&object)) {
        return part->material;
    }
    const PieceKind* kind = grid.kind_named(std::get<Piece>(object).name);
    return kind != nullptr && !kind->parts.empty() ? kind->parts.front().part.material : Material::wood;
}

}  // namespace

std::optional<StaticBodyCache::Patch> StaticBodyCache::load(const World& world, const Bounds& bounds,
                                                            std::size_t most_objects, WorkMeter& meter) {
    if (!is_finite(bounds.size()) || glm::length(bounds.size()) > most_squares_across * square_size_) {
        return std::nullopt;
    }
    std::optional<std::vector<ObjectId>> objects = objects_near(world, bounds, most_objects);
    meter.spend(steps_of_lookup * (objects ? objects->size() : most_objects));
    if (!objects || bodies_.count() > Bodies::capacity * 3 / 4) {
        return std::nullopt;
    }
    Patch patch{bounds, std::move(*objects)};
    for (const ObjectId id : patch.objects) {
        load_object(world, id, meter);
        if (world.is_loose(id)) {
            patch.loose.push_back(id);
        }
    }
    patch.weight = patch.objects.size();
    return load_land(world, patch, meter) ? std::optional(std::move(patch)) : std::nullopt;
}

Bodies::Id StaticBodyCache::body_of(ObjectId id) const {
    const auto found = objects_.find(id);
    return found != objects_.end() && !found->second.empty() ? found->second.front() : Bodies::Id();
}

void StaticBodyCache::unload(ObjectId id) {
    if (const auto loaded = objects_.extract(id)) {
        for (const Bodies::Id body : loaded.mapped()) {
            bodies_.remove(body);
        }
    }
}

void StaticBodyCache::keep_only(std::span<const Patch* const> patches) {
    std::vector<ObjectId> wanted;
    std::set<Square> wanted_land;
    for (const Patch* patch : patches) {
        wanted.insert(wanted.end(), patch->objects.begin(), patch->objects.end());
        std::ranges::copy(squares_under(patch->bounds), std::inserter(wanted_land, wanted_land.end()));
    }
    sort_and_drop_repeats(wanted);
    std::vector<ObjectId> unwanted;
    for (const auto& [id, bodies] : objects_) {
        if (!std::ranges::binary_search(wanted, id)) {
            unwanted.push_back(id);
        }
    }
    std::ranges::sort(unwanted);
    std::ranges::for_each(unwanted, [&](ObjectId id) { unload(id); });
    for (auto square = land_.begin(); square != land_.end();) {
        if (wanted_land.contains(square->first)) {
            ++square;
        } else {
            std::ranges::for_each(square->second.bodies, [&](Bodies::Id body) { bodies_.remove(body); });
            square = land_.erase(square);
        }
    }
}

std::vector<StaticBodyCache::Square> StaticBodyCache::squares_under(const Bounds& bounds) const {
    const glm::ivec3 low = glm::floor(bounds.low / square_size_);
    const glm::ivec3 high = glm::floor(bounds.high / square_size_);
    std::vector<Square> squares;
    for (int x = low.x; x <= high.x; ++x) {
        for (int z = low.z; z <= high.z; ++z) {
            squares.emplace_back(x, z);
        }
    }
    return squares;
}

void StaticBodyCache::load_object(const World& world, ObjectId id, WorkMeter& meter) {
    const auto [entry, is_new] = objects_.try_emplace(id);
    if (is_new) {
        const Object object = existing(world.object(id));
        for (const Solid& solid : world.solids_of(object)) {
            const bool is_hull = solid.shape == Shape::wedge || solid.shape == Shape::corner_wedge;
            meter.spend(is_hull ? steps_of_hull : steps_of_body);
            entry->second.push_back(
                bodies_.add(solid, material_of(object, world.grid()), world.is_loose(id) ? id : ObjectId::none));
        }
    }
}

bool StaticBodyCache::load_land(const World& world, Patch& patch, WorkMeter& meter) {
    const std::vector<Square> squares = squares_under(patch.bounds);
    std::size_t triangles = 0;
    for (auto square = squares.begin(); square != squares.end() && triangles <= most_triangles_in_patch; ++square) {
        const auto [entry, is_new] = land_.try_emplace(*square);
        if (is_new) {
            entry->second = load_square(world, *square);
        }
        meter.spend(steps_of_lookup + (is_new ? steps_of_triangle * entry->second.triangles : 0));
        // The few squares that any small part needs are taken however fine the game has made its ground.
        triangles += squares.size() > 4 ? entry->second.triangles : 0;
    }
    patch.weight += squares.size() / 4 + triangles / 8;
    return triangles <= most_triangles_in_patch;
}

StaticBodyCache::Land StaticBodyCache::load_square(const World& world, const Square& square) {
    const Vec3 corner = Vec3{square.first, 0, square.second} * square_size_;
    const Vec3 height = up * (2 * max_coordinate);
    const Surfaces surfaces = world.land_near({corner - height, corner + square_size_ + height});
    Land land{.triangles = surfaces.triangles.size()};
    for (const Solid& solid : surfaces.solids) {
        land.bodies.push_back(bodies_.add(solid, Material::rock));
    }
    land.bodies.push_back(bodies_.add(surfaces.triangles));
    if (surfaces.plane && !std::exchange(has_plane_, true)) {
        bodies_.add_plane(*surfaces.plane);
    }
    return land;
}

}  // namespace trowel
