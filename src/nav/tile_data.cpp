#include "nav/tile_data.hpp"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <glm/gtc/type_ptr.hpp>

namespace trowel {
namespace {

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

int count_portals(const rcPolyMesh& mesh) {
    // A polygon is its corners, and then its neighbours. One across a side of the tile has its top bit set.
    const std::span indices(mesh.polys, static_cast<std::size_t>(2 * mesh.npolys * mesh.nvp));
    return static_cast<int>(
        std::ranges::count_if(indices, [](unsigned index) { return index != RC_MESH_NULL_IDX && index >= 0x8000; }));
}

}  // namespace

Tile tile_of(const TileMesh& mesh, const TileGrid& grid, const TileKey& key, const Vec3& corner) {
    const rcPolyMesh& polygons = *mesh.polygons;
    const rcPolyMeshDetail& detail = *mesh.detail;
    std::vector<glm::vec3> points;
    for (const float* point = detail.verts; points.size() < static_cast<std::size_t>(detail.nverts); point += 3) {
        points.emplace_back(corner + Vec3(glm::make_vec3(point)));
    }
    const std::vector<unsigned short> flags(static_cast<std::size_t>(polygons.npolys), 1);
    require_baked(!points.empty());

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
    parameters.walkableHeight = static_cast<float>(grid.character_settings.height);
    parameters.walkableRadius = static_cast<float>(grid.character_settings.radius);
    parameters.walkableClimb = static_cast<float>(grid.character_settings.step_height);
    parameters.cs = polygons.cs;
    parameters.ch = polygons.ch;

    unsigned char* data = nullptr;
    int size = 0;
    require_baked(dtCreateNavMeshData(&parameters, &data, &size));
    const Owned<void, dtFree> owner(data);
    return {{data, data + size}, polygons.npolys, count_portals(polygons), surface_of(detail, points)};
}

}  // namespace trowel
