#include "geometry/preconditions.hpp"
#include "nav/local_navmesh.hpp"
#include "nav/tiles.hpp"
#include "world/finding.hpp"
#include "world/quantization.hpp"

#include <trowel/geometry/contact.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel {
namespace {

// In tiles: how far to either side of the straight line a path may go.
constexpr int widest_margin = 32;
constexpr int widest_margin_in_haste = 4;
constexpr int sketch_radius = 4;
constexpr std::size_t most_triangles_in_sketch = 30'000;
/// Where more lie in one spot, a path's corner is left as the mesh has it.
constexpr std::size_t most_objects_at_corner = 256;
/// Past this many tiles looked at, the rest of an edit marks all that its bounds meet.
constexpr std::size_t most_marks = 100'000;

// In the units of `BakeWork`, for searches in haste. Costlier ones than usual wait for each other.
constexpr double usual_search = 30'000;
constexpr double longest_search = 1e6;
constexpr double search_work_a_tick = 100'000;

glm::dvec2 on_map(const Vec3& point) {
    return {point.x, point.z};
}

/// Those whose middles are near the line between two points, which are measured in tiles. Empty if they are too many.
std::vector<TileKey> tiles_along(const glm::dvec2& from, const glm::dvec2& to, int margin) {
    const glm::dvec2 line = to - from;
    if (glm::length(line) > LocalNavMesh::most_tiles) {
        return {};
    }
    const double radius = margin + 0.75;
    const glm::ivec2 low = glm::floor(glm::min(from, to) - radius);
    const glm::ivec2 high = glm::floor(glm::max(from, to) + radius);
    std::vector<TileKey> keys;
    for (int column = low.x; column <= high.x && keys.size() <= LocalNavMesh::most_tiles; ++column) {
        for (int row = low.y; row <= high.y; ++row) {
            const glm::dvec2 middle = glm::dvec2{column, row} + 0.5 - from;
            const double share = std::clamp(glm::dot(middle, line) / std::max(glm::dot(line, line), 1e-9), 0.0, 1.0);
            if (glm::distance(middle, line * share) <= radius) {
                keys.emplace_back(column, row);
            }
        }
    }
    return keys.size() <= LocalNavMesh::most_tiles ? keys : std::vector<TileKey>();
}

double length_on_map(const Path& path) {
    double length = 0;
    for (std::size_t index = 1; index < path.size(); ++index) {
        length += glm::distance(on_map(path[index - 1]), on_map(path[index]));
    }
    return length;
}

std::vector<Solid> obstacles_of(const World& world, const std::optional<Object>& object) {
    return object && blocks_paths(*object, world.grid()) ? world.solids_of(*object) : std::vector<Solid>();
}

/// The mesh is made from surfaces, so it also covers the floor inside anything that is as large as a room.
bool is_inside_something(const World& world, const Vec3& point) {
    const Solid speck{.position = point, .size = Vec3{10 * touch_tolerance}};
    const std::optional<std::vector<ObjectId>> near = objects_near(world, bounds_of(speck), most_objects_at_corner);
    return near && std::ranges::any_of(*near, [&](ObjectId id) {
               return std::ranges::any_of(obstacles_of(world, world.object(id)),
                                          [&](const Solid& solid) { return overlaps(speck, solid); });
           });
}

}  // namespace

struct Navmesh::Impl {
    explicit Impl(const CharacterSettings& character_settings) : tiles(character_settings) {}

    Tiles tiles;
    double search_work_owed = 0;

    /// Looks in ever wider windows. `tile_at` gives null for a tile that is not to be had yet, and `may_search` says
    /// whether a local mesh is worth its work.
    template <class TileAt, class MaySearch>
    [[nodiscard]] Search search(const Vec3& from, const Vec3& to, int widest, TileAt tile_at, MaySearch may_search) {
        const double size = tiles.grid().tile_size();
        const double distance = glm::distance(on_map(from), on_map(to));
        std::optional<Path> best;
        for (int margin = 1; margin <= widest && is_within_limits(from) && is_within_limits(to); margin *= 2) {
            std::map<TileKey, Tile*> near;
            for (const TileKey& key : tiles_along(on_map(from) / size, on_map(to) / size, margin)) {
                near.emplace(key, tile_at(key));
            }
            if (std::ranges::any_of(near, [](const auto& entry) { return entry.second == nullptr; })) {
                return {best.has_value(), best};
            }
            if (!may_search(LocalNavMesh::work_of(near))) {
                break;
            }
            const LocalNavMesh::Finding finding = LocalNavMesh(tiles.grid(), near).find(from, to);
            best = finding.path ? finding.path : best;
            // A path that left the local mesh would be at least this long.
            if (finding.is_hopeless || (best && length_on_map(*best) <= std::hypot(distance, 2 * margin * size))) {
                break;
            }
        }
        return {true, best};
    }

    /// The mesh is of floats, and only near the surfaces that it was made from.
    [[nodiscard]] std::optional<Path> made_exact(const World& world, const Vec3& from, const Vec3& to,
                                                 Path path) const {
        const Surroundings surroundings(world);
        const double step = tiles.grid().character_settings.height / 4;
        for (Vec3& point : path) {
            for (const Vec3& end : {from, to}) {
                if (glm::distance(on_map(point), on_map(end)) < tiles.grid().cell_size / 4) {
                    point = {end.x, point.y, end.z};
                }
            }
            const bool is_crowded =
                !objects_near(world, {point - up * step, point + up * step}, most_objects_at_corner);
            const std::optional<Hit> floor =
                is_crowded ? std::nullopt : surroundings.cast_ray({point + up * step, -up}, 2 * step);
            point = quantize(floor ? floor->point : point);
        }
        return is_inside_something(world, path.front() + up * (2 * step)) ? std::nullopt
                                                                          : std::optional(std::move(path));
    }

    template <class Kind>
    void mark(const World& world, const std::vector<Change<ObjectId, Kind>>& changes) {
        std::size_t marks = 0;
        Bounds rest;
        for (const auto& change : changes) {
            std::vector<Solid> solids = obstacles_of(world, change.before);
            const std::vector<Solid> after = obstacles_of(world, change.after);
            if (solids == after) {
                continue;
            }
            solids.insert(solids.end(), after.begin(), after.end());
            for (const Solid& solid : solids) {
                if (marks < most_marks) {
                    marks += tiles.mark(bounds_of(solid));
                } else {
                    rest.include(bounds_of(solid));
                }
            }
        }
        if (!rest.empty()) {
            tiles.mark(rest);
        }
    }
};

Navmesh::Navmesh(const Game& game) {
    require_argument(!find_flaw(game), "The game has a value out of range");
    impl_ = std::make_unique<Impl>(game.character);
}

Navmesh::~Navmesh() = default;

std::optional<Path> Navmesh::path(const World& world, const Vec3& from, const Vec3& to) {
    Tiles& tiles = impl_->tiles;
    const auto fresh = [&](const TileKey& key) { return &tiles.fresh(world, key); };
    std::optional<Path> path = impl_->search(from, to, widest_margin, fresh, [](double /*work*/) { return true; }).path;
    tiles.trim();
    return path ? impl_->made_exact(world, from, to, std::move(*path)) : std::nullopt;
}

Navmesh::Search Navmesh::search(const World& world, const Vec3& from, const Vec3& to) {
    double& owed = impl_->search_work_owed;
    if (owed > longest_search) {
        return {};
    }
    const auto as_baked = [&](const TileKey& key) { return impl_->tiles.find_or_queue(key); };
    const auto may_search = [&](double work) {
        owed += work > usual_search && work <= longest_search ? work : 0;
        return work <= longest_search;
    };
    Search search = impl_->search(from, to, widest_margin_in_haste, as_baked, may_search);
    if (search.path) {
        search.path = impl_->made_exact(world, from, to, std::move(*search.path));
    }
    return search;
}

void Navmesh::notice(const World& world, const Changes& changes) {
    if (!impl_->tiles.empty()) {
        impl_->mark(world, changes.parts);
        impl_->mark(world, changes.pieces);
    }
}

std::optional<Command> Navmesh::step(const World& world) {
    impl_->search_work_owed = std::max(impl_->search_work_owed - search_work_a_tick, 0.0);
    impl_->tiles.bake_queued(world, tiles_a_tick);
    impl_->tiles.trim();
    return std::nullopt;
}

std::vector<Triangle> Navmesh::sketch(const Vec3& focus) {
    // From the middle of a tile, so that the sketch stays the same while the focus is in it.
    const auto [column, row] = impl_->tiles.grid().tile_at(focus);
    const glm::dvec2 middle = glm::dvec2{column, row} + 0.5;
    std::vector<Triangle> triangles;
    for (const TileKey& key : tiles_along(middle, middle, sketch_radius)) {
        const Tile* tile = impl_->tiles.find_or_queue(key);
        if (tile != nullptr && triangles.size() + tile->surface.size() <= most_triangles_in_sketch) {
            triangles.insert(triangles.end(), tile->surface.begin(), tile->surface.end());
        }
    }
    return triangles;
}

double Navmesh::tile_size() const {
    return impl_->tiles.grid().tile_size();
}

Navmesh::Load Navmesh::load() const {
    const Tiles& tiles = impl_->tiles;
    return {tiles.count(), tiles.queued_count(), tiles.bakes()};
}

std::uint64_t Navmesh::revision() const {
    return impl_->tiles.rebakes();
}

}  // namespace trowel
