#pragma once

#include "nav/tile_grid.hpp"

#include <trowel/nav/navmesh.hpp>

#include <DetourNavMeshQuery.h>

namespace trowel {

/// Some tiles, joined up by Detour for one search. They are joined afresh and in order each time, so a path never
/// depends on which other tiles happen to have been baked, or when.
class LocalNavMesh {
public:
    /// Detour numbers tiles and their polygons in 22 bits between them.
    static constexpr std::size_t most_tiles = 4095;

    struct Finding {
        std::optional<Path> path{};
        /// Whether more tiles would not help: an end has nowhere to stand, or is shut in within these.
        bool is_hopeless = false;
    };

    /// About what joining the tiles and searching them takes, in the units of `BakeWork`.
    [[nodiscard]] static double work_of(const std::map<TileKey, Tile*>& tiles);

    /// Detour writes its links into the tiles, which must outlive this and be in no other local mesh.
    LocalNavMesh(const TileGrid& grid, const std::map<TileKey, Tile*>& tiles);

    [[nodiscard]] Finding find(const Vec3& from, const Vec3& to);

private:
    struct Footing {
        dtPolyRef polygon = 0;
        glm::vec3 point{0};
    };

    enum class Reach : std::uint8_t { goal, edge, shut_in };

    [[nodiscard]] std::optional<Footing> footing_near(const Vec3& point) const;
    [[nodiscard]] Reach flood(dtPolyRef start, dtPolyRef goal) const;
    [[nodiscard]] bool leads_outside(const dtMeshTile& tile, const dtPoly& polygon) const;
    [[nodiscard]] std::vector<Footing> corners_between(const Footing& start, const Footing& end) const;
    [[nodiscard]] bool is_in_line(const Footing& start, const Footing& end, std::vector<dtPolyRef>& crossed) const;

    const TileGrid& grid_;
    const std::map<TileKey, Tile*>& tiles_;
    int polygon_count_ = 0;
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
};

}  // namespace trowel
