#include "nav/local_navmesh.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <bit>
#include <unordered_set>

namespace trowel {
namespace {

constexpr int most_search_nodes = 65'000;
/// A short cut is looked for past this many corners at most, or a maze would take time for each pair of them.
constexpr std::size_t most_corners_cut = 32;

}  // namespace

double LocalNavMesh::work_of(const std::map<TileKey, Tile*>& tiles) {
    double work = 0;
    for (const auto& [key, tile] : tiles) {
        // To join two tiles, Detour goes through all the polygons of one for each portal of the other.
        int most_in_neighbour = 0;
        for (int turns = 0; turns < 4; ++turns) {
            const Cell step = toward_edge(turns);
            const auto neighbour = tiles.find({key.first + step.x, key.second + step.z});
            most_in_neighbour =
                std::max(most_in_neighbour, neighbour != tiles.end() ? neighbour->second->polygon_count : 0);
        }
        work += 12.0 * tile->polygon_count + tile->portal_count * (most_in_neighbour / 4.0);
    }
    return work;
}

LocalNavMesh::LocalNavMesh(const TileGrid& grid, const std::map<TileKey, Tile*>& tiles) : grid_(grid), tiles_(tiles) {
    dtNavMeshParams parameters{};
    parameters.tileWidth = static_cast<float>(grid.tile_size());
    parameters.tileHeight = parameters.tileWidth;
    parameters.maxTiles = static_cast<int>(std::bit_ceil(tiles.size() + 1));
    parameters.maxPolys = std::min((1 << 22) / parameters.maxTiles, 1 << 15);
    if (dtStatusFailed(mesh_.init(&parameters))) {
        throw std::bad_alloc();
    }
    for (const auto& [key, tile] : tiles) {
        if (!tile->data.empty() && tile->polygon_count <= parameters.maxPolys) {
            mesh_.addTile(tile->data.data(), static_cast<int>(tile->data.size()), 0, 0, nullptr);
            polygon_count_ += tile->polygon_count;
        }
    }
    if (dtStatusFailed(query_.init(&mesh_, std::min(2 * polygon_count_ + 64, most_search_nodes)))) {
        throw std::bad_alloc();
    }
}

LocalNavMesh::Finding LocalNavMesh::find(const Vec3& from, const Vec3& to) {
    const std::optional<Footing> start = footing_near(from);
    const std::optional<Footing> end = footing_near(to);
    if (!start || !end) {
        return {.is_hopeless = true};
    }
    if (const Reach reach = flood(start->polygon, end->polygon); reach != Reach::goal) {
        return {.is_hopeless = reach == Reach::shut_in || flood(end->polygon, start->polygon) == Reach::shut_in};
    }
    const std::vector<Footing> corners = corners_between(*start, *end);
    if (corners.empty()) {
        return {.is_hopeless = true};
    }
    // Detour's search goes by the middles of edges, which bends a path even on open ground.
    Path path{start->point};
    std::vector<dtPolyRef> crossed(static_cast<std::size_t>(polygon_count_));
    for (std::size_t at = 0; at + 1 < corners.size();) {
        std::size_t next = std::min(corners.size() - 1, at + most_corners_cut);
        while (next > at + 1 && !is_in_line(corners[at], corners[next], crossed)) {
            --next;
        }
        at = next;
        path.emplace_back(corners[at].point);
    }
    path.resize(std::max<std::size_t>(path.size(), 2), end->point);
    return {path};
}

/// A point against a wall is off the mesh, which keeps a character's radius clear.
std::optional<LocalNavMesh::Footing> LocalNavMesh::footing_near(const Vec3& point) const {
    const double aside = grid_.character_settings.radius + 3 * grid_.cell_size;
    const glm::vec3 center(point);
    const glm::vec3 extent(aside, grid_.character_settings.height, aside);
    Footing footing;
    query_.findNearestPoly(value_ptr(center), value_ptr(extent), &filter_, &footing.polygon, value_ptr(footing.point));
    const glm::vec3 away = glm::abs(footing.point - center);
    return footing.polygon != 0 && glm::min(away, extent) == away ? std::optional(footing) : std::nullopt;
}

LocalNavMesh::Reach LocalNavMesh::flood(dtPolyRef start, dtPolyRef goal) const {
    std::unordered_set<dtPolyRef> seen{start};
    std::vector<dtPolyRef> open{start};
    bool meets_edge = false;
    while (!open.empty() && !seen.contains(goal)) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh_.getTileAndPolyByRefUnsafe(open.back(), &tile, &polygon);
        open.pop_back();
        meets_edge = meets_edge || leads_outside(*tile, *polygon);
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
            if (seen.insert(tile->links[link].ref).second) {
                open.push_back(tile->links[link].ref);
            }
        }
    }
    if (seen.contains(goal)) {
        return Reach::goal;
    }
    return meets_edge ? Reach::edge : Reach::shut_in;
}

bool LocalNavMesh::leads_outside(const dtMeshTile& tile, const dtPoly& polygon) const {
    return std::ranges::any_of(std::span(polygon.neis, polygon.vertCount), [&](unsigned neighbour) {
        // Detour numbers a tile's sides 0, 2, 4 and 6, from +x toward +z.
        const Cell step = turned(Cell{1, 0, 0}, -static_cast<int>((neighbour & 7U) / 2));
        return (neighbour & DT_EXT_LINK) != 0 && !tiles_.contains({tile.header->x + step.x, tile.header->y + step.z});
    });
}

/// Empty if the search gave up.
std::vector<LocalNavMesh::Footing> LocalNavMesh::corners_between(const Footing& start, const Footing& end) const {
    const auto room = static_cast<std::size_t>(polygon_count_) + 2;
    std::vector<dtPolyRef> corridor(room);
    int length = 0;
    query_.findPath(start.polygon, end.polygon, value_ptr(start.point), value_ptr(end.point), &filter_, corridor.data(),
                    &length, static_cast<int>(room));
    if (length == 0 || corridor[static_cast<std::size_t>(length) - 1] != end.polygon) {
        return {};
    }
    std::vector<glm::vec3> points(room);
    std::vector<dtPolyRef> polygons(room);
    int count = 0;
    query_.findStraightPath(value_ptr(start.point), value_ptr(end.point), corridor.data(), length,
                            value_ptr(points.front()), nullptr, polygons.data(), &count, static_cast<int>(room));
    std::vector<Footing> corners(static_cast<std::size_t>(count));
    for (std::size_t index = 0; index < corners.size(); ++index) {
        corners[index] = {polygons[index] != 0 ? polygons[index] : end.polygon, points[index]};
    }
    return corners;
}

/// `crossed` has room for every polygon.
bool LocalNavMesh::is_in_line(const Footing& start, const Footing& end, std::vector<dtPolyRef>& crossed) const {
    dtRaycastHit hit{};
    hit.path = crossed.data();
    hit.maxPath = polygon_count_;
    query_.raycast(start.polygon, value_ptr(start.point), value_ptr(end.point), &filter_, 0, &hit);
    if (hit.t < 0.9999F || hit.pathCount == 0) {
        return false;
    }
    // The ray knows no heights, and may have passed under or over the end.
    glm::vec3 arrival{0};
    query_.closestPointOnPoly(crossed[static_cast<std::size_t>(hit.pathCount) - 1], value_ptr(end.point),
                              value_ptr(arrival), nullptr);
    return glm::distance(arrival, end.point) <= grid_.character_settings.step_height + grid_.cell_size;
}

}  // namespace trowel
