#include "nav/oven.hpp"

#include "nav/tessellation.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

namespace trowel {
namespace {

// In cells.
constexpr int tile_cells = 96;
constexpr int least_island_area = 4;
constexpr int least_unmerged_area = 400;
constexpr double work_of_triangle = 4;
constexpr double most_work = 3e6;
constexpr float outline_error = 1.1F;
constexpr float between_height_samples = 16;
constexpr float height_error = 4;

template <class Value, void (*free)(Value*)>
using Owned = std::unique_ptr<Value, std::integral_constant<decltype(free), free>>;

/// A float holds every multiple of it that a world has, so that neighbouring tiles meet exactly.
double power_of_two_within(double most) {
    return std::exp2(std::floor(std::log2(most)));
}

/// Recast fails only for lack of memory, or on a tile of too many edges.
class Failure : public std::exception {};

void require(bool has_worked) {
    if (!has_worked) {
        throw Failure();
    }
}

double lowest_of(std::span<const Triangle> triangles) {
    double lowest = unlimited;
    for (const auto& [first, second, third] : triangles) {
        lowest = std::min({lowest, first.y, second.y, third.y});
    }
    return lowest;
}

double work_of(std::span<const Triangle> triangles, const Bounds& column, double cell_size) {
    double work = 0;
    for (const Triangle& triangle : triangles) {
        Bounds bounds;
        std::ranges::for_each(triangle, [&](const Vec3& corner) { bounds.include({corner, corner}); });
        const Vec3 cells = (glm::min(bounds.high, column.high) - glm::max(bounds.low, column.low)) / cell_size + 1.0;
        work += work_of_triangle + (bounds.meets(column) ? cells.x * cells.z / 2 : 0);
    }
    return work;
}

void add_plane(const Bounds& column, double height, std::vector<Triangle>& triangles) {
    const Vec3 low{column.low.x, height, column.low.z};
    const Vec3 high{column.high.x, height, column.high.z};
    triangles.push_back({low, Vec3{low.x, height, high.z}, high});
    triangles.push_back({low, high, Vec3{high.x, height, low.z}});
}

std::vector<Solid> solids_within(const World& world, const Bounds& bounds) {
    std::vector<Solid> solids;
    for (const ObjectId id : world.objects_near(bounds)) {
        const Object object = world.object(id).value_or(Part());
        if (blocks_paths(object, world.grid())) {
            std::ranges::copy(world.solids_of(object), std::back_inserter(solids));
        }
    }
    return solids;
}

std::vector<Triangle> surface_of(const rcPolyMeshDetail& detail, std::span<const glm::vec3> points) {
    std::vector<Triangle> surface;
    for (std::ptrdiff_t polygon = 0; polygon < detail.nmeshes; ++polygon) {
        // Its first point, its number of points, its first triangle and its number of triangles.
        const glm::uvec4 ranges = glm::make_vec4(detail.meshes + 4 * polygon);
        for (std::size_t triangle = ranges[2]; triangle < ranges[2] + ranges[3]; ++triangle) {
            const glm::uvec3 corners = glm::uvec3(glm::make_vec3(detail.tris + 4 * triangle)) + ranges[0];
            surface.push_back({points[corners[0]], points[corners[1]], points[corners[2]]});
        }
    }
    return surface;
}

}  // namespace

/// Measured from a tile's low corner.
struct Oven::Mesh {
    Owned<rcPolyMesh, rcFreePolyMesh> polygons{rcAllocPolyMesh()};
    Owned<rcPolyMeshDetail, rcFreePolyMeshDetail> detail{rcAllocPolyMeshDetail()};
};

// Any coarser, and a doorway that a character fits through with a little to spare would close.
Oven::Oven(const Physique& physique)
    : physique_(physique),
      cell_size_(power_of_two_within(physique.radius / 4)),
      cell_height_(power_of_two_within(physique.height / 50)) {}

Oven::~Oven() = default;

double Oven::tile_size() const {
    return tile_cells * cell_size_;
}

int Oven::border_cells() const {
    return static_cast<int>(std::ceil(physique_.radius / cell_size_)) + 3;
}

TileKey Oven::tile_at(const Vec3& point) const {
    const glm::ivec3 tile = glm::floor(glm::clamp(point, -2 * max_coordinate, 2 * max_coordinate) / tile_size());
    return {tile.x, tile.z};
}

Tile Oven::bake(const World& world, const TileKey& key) {
    Vec3 corner = Vec3{key.first, 0, key.second} * tile_size();
    const Vec3 height = up * (2 * max_coordinate);
    const Bounds column = Bounds{corner - height, corner + tile_size() + height}.grown(border());
    Surfaces land = world.land_near(column);
    std::ranges::copy(solids_within(world, column), std::back_inserter(land.solids));
    const bool is_bare = land.plane && land.solids.empty() && land.triangles.empty();
    if (land.plane) {
        add_plane(column, *land.plane, land.triangles);
    }
    const double ground = lowest_of(land.triangles);
    double work = 0;
    for (std::size_t index = 0; index < land.solids.size() && work <= most_work; ++index) {
        const std::size_t earlier = land.triangles.size();
        tessellate(land.solids[index], cell_size_ / 2, land.triangles);
        work += work_of(std::span(land.triangles).subspan(earlier), column, cell_size_);
    }
    if (land.triangles.empty() || work > most_work) {
        return {.work = work / 4};
    }
    // Recast counts heights from here, in 13 bits. What lies on the ground must not round to a cell above it.
    corner.y = (ground < unlimited ? ground : lowest_of(land.triangles)) - cell_height_ * 0.999;
    try {
        if (is_bare && !bare_) {
            bare_ = mesh_of(land.triangles, corner);
        }
        Tile tile = is_bare ? tile_of(*bare_, key, corner) : tile_of(*mesh_of(land.triangles, corner), key, corner);
        tile.work = work;
        return tile;
    } catch (const Failure&) {
        return {.work = work};
    }
}

std::unique_ptr<Oven::Mesh> Oven::mesh_of(std::span<const Triangle> triangles, const Vec3& corner) const {
    rcContext context(false);
    const auto cell = glm::vec2(cell_size_, cell_height_);
    const int headroom = static_cast<int>(std::ceil(physique_.height / cell_height_ - 1e-9));
    const int climb = static_cast<int>(std::floor(physique_.step_height / cell_height_ + 1e-9));
    const int side = tile_cells + 2 * border_cells();
    const glm::vec3 low(-border(), 0, -border());
    const glm::vec3 high(tile_size() + border(), cell_height_ * RC_SPAN_MAX_HEIGHT, tile_size() + border());

    const Owned<rcHeightfield, rcFreeHeightField> field(rcAllocHeightfield());
    require(rcCreateHeightfield(&context, *field, side, side, value_ptr(low), value_ptr(high), cell.x, cell.y));
    const double least_upright = std::cos(glm::radians(physique_.max_slope)) - 1e-7;
    for (const auto& [first, second, third] : triangles) {
        const bool is_floor = direction_of(glm::cross(second - first, third - first)).value_or(-up).y >= least_upright;
        const std::array<glm::vec3, 3> local{first - corner, second - corner, third - corner};
        require(rcRasterizeTriangle(&context, value_ptr(local[0]), value_ptr(local[1]), value_ptr(local[2]),
                                    is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA, *field, climb));
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    // These two ask for more room than they are given.
    rcFilterLedgeSpans(&context, headroom - 1, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, headroom - 1, *field);

    const Owned<rcCompactHeightfield, rcFreeCompactHeightfield> floors(rcAllocCompactHeightfield());
    require(rcBuildCompactHeightfield(&context, headroom, climb, *field, *floors));
    require(rcErodeWalkableArea(&context, border_cells() - 3, *floors));
    require(rcBuildRegionsMonotone(&context, *floors, border_cells(), least_island_area, least_unmerged_area));

    const Owned<rcContourSet, rcFreeContourSet> outlines(rcAllocContourSet());
    require(rcBuildContours(&context, *floors, outline_error, 0, *outlines));
    auto mesh = std::make_unique<Mesh>();
    require(outlines->nconts > 0 && rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *mesh->polygons));
    require(rcBuildPolyMeshDetail(&context, *mesh->polygons, *floors, between_height_samples * cell.x,
                                  height_error * cell.y, *mesh->detail));
    return mesh;
}

Tile Oven::tile_of(const Mesh& mesh, const TileKey& key, const Vec3& corner) const {
    const rcPolyMesh& polygons = *mesh.polygons;
    const rcPolyMeshDetail& detail = *mesh.detail;
    std::vector<glm::vec3> points;
    for (const float* point = detail.verts; points.size() < static_cast<std::size_t>(detail.nverts); point += 3) {
        points.emplace_back(corner + Vec3(glm::make_vec3(point)));
    }
    const std::vector<unsigned short> flags(static_cast<std::size_t>(polygons.npolys), 1);
    require(!points.empty());

    dtNavMeshCreateParams parameters{};
    parameters.verts = polygons.verts;
    parameters.vertCount = polygons.nverts;
    parameters.polys = polygons.polys;
    parameters.polyFlags = flags.data();
    parameters.polyAreas = polygons.areas;
    parameters.polyCount = polygons.npolys;
    parameters.nvp = polygons.nvp;
    parameters.detailMeshes = detail.meshes;
    parameters.detailVerts = value_ptr(points.front());
    parameters.detailVertsCount = detail.nverts;
    parameters.detailTris = detail.tris;
    parameters.detailTriCount = detail.ntris;
    parameters.tileX = key.first;
    parameters.tileY = key.second;
    rcVcopy(parameters.bmin, value_ptr(glm::vec3(corner + Vec3(glm::make_vec3(polygons.bmin)))));
    rcVcopy(parameters.bmax, value_ptr(glm::vec3(corner + Vec3(glm::make_vec3(polygons.bmax)))));
    parameters.walkableHeight = static_cast<float>(physique_.height);
    parameters.walkableRadius = static_cast<float>(physique_.radius);
    parameters.walkableClimb = static_cast<float>(physique_.step_height);
    parameters.cs = polygons.cs;
    parameters.ch = polygons.ch;

    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&parameters, &data, &size));
    const Owned<void, dtFree> owner(data);
    return {{data, data + size}, polygons.npolys, surface_of(detail, points)};
}

}  // namespace trowel
