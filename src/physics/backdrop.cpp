#include "physics/backdrop.hpp"

#include "world/id_lists.hpp"

#include <set>

namespace trowel {
namespace {

/// One great slab could otherwise bring a whole town into Jolt.
constexpr std::size_t most_objects_in_patch = 4096;
constexpr double most_squares_across = 256;

Material material_of(const Object& object, const Grid& grid) {
    if (const auto* part = std::get_if<Part>(&object)) {
        return part->material;
    }
    const PieceKind* kind = grid.kind_named(std::get<Piece>(object).name);
    return kind != nullptr && !kind->parts.empty() ? kind->parts.front().part.material : Material::wood;
}

}  // namespace

std::optional<Backdrop::Patch> Backdrop::load(const World& world, const Bounds& bounds) {
    if (!is_finite(bounds.size()) || glm::length(bounds.size()) > most_squares_across * square_size_) {
        return std::nullopt;
    }
    Patch patch{bounds, world.objects_near(bounds)};
    if (patch.objects.size() > most_objects_in_patch || bodies_.count() > Bodies::capacity * 3 / 4) {
        return std::nullopt;
    }
    for (const ObjectId id : patch.objects) {
        load_object(world, id);
        if (world.is_loose(id)) {
            patch.loose.push_back(id);
        }
    }
    for (const Square& square : squares_under(bounds)) {
        load_land(world, square);
    }
    return patch;
}

Bodies::Id Backdrop::body_of(ObjectId id) const {
    const auto found = objects_.find(id);
    return found != objects_.end() && !found->second.empty() ? found->second.front() : Bodies::Id();
}

void Backdrop::unload(ObjectId id) {
    if (const auto loaded = objects_.extract(id)) {
        for (const Bodies::Id body : loaded.mapped()) {
            bodies_.remove(body);
        }
    }
}

void Backdrop::keep_only(std::span<const Patch* const> patches) {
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
            std::ranges::for_each(square->second, [&](Bodies::Id body) { bodies_.remove(body); });
            square = land_.erase(square);
        }
    }
}

std::vector<Backdrop::Square> Backdrop::squares_under(const Bounds& bounds) const {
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

void Backdrop::load_object(const World& world, ObjectId id) {
    const auto [entry, is_new] = objects_.try_emplace(id);
    if (is_new) {
        const Object object = world.object(id).value_or(Part());
        for (const Solid& solid : world.solids_of(object)) {
            entry->second.push_back(bodies_.add(solid, material_of(object, world.grid()), world.is_loose(id)));
        }
    }
}

void Backdrop::load_land(const World& world, const Square& square) {
    const auto [entry, is_new] = land_.try_emplace(square);
    if (!is_new) {
        return;
    }
    const Vec3 corner = Vec3{square.first, 0, square.second} * square_size_;
    const Vec3 height = up * (2 * max_coordinate);
    const Surfaces land = world.land_near({corner - height, corner + square_size_ + height});
    for (const Solid& solid : land.solids) {
        entry->second.push_back(bodies_.add(solid, Material::rock));
    }
    entry->second.push_back(bodies_.add(land.triangles));
    if (land.plane && !std::exchange(has_plane_, true)) {
        bodies_.add_plane(*land.plane);
    }
}

}  // namespace trowel
