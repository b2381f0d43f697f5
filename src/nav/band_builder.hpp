#pragma once

#include "nav/regions.hpp"
#include "nav/tile_grid.hpp"

namespace trowel {

/// Measured from a tile's low corner.
struct TileTriangle {
    std::array<glm::vec3, 3> corners;
    HeightRange heights;
    float cells;  ///< About how many it covers.
    bool is_floor;
};

/// Bakes the floors within one range of a tile's heights, a slice of the work at a time. One Recast field holds only 63
/// floors and 8,191 cells of height, so a tile is baked in bands that are well within both.
class BandBuilder {
public:
    /// In cells.
    [[nodiscard]] static int height_of_band(const TileGrid& grid) { return 8 * grid.headroom; }

    /// Band 0 starts at the tile's ground. All the arguments must outlive this.
    BandBuilder(const TileGrid& grid, std::span<const TileTriangle> triangles, int number, BakeWork& work);

    /// One slice of finding its regions. True once it has them.
    [[nodiscard]] bool partition_some();
    /// Both have their regions, and neither has begun its mesh.
    void join_to(BandBuilder& other);
    /// One slice of making its mesh. True once that is done.
    [[nodiscard]] bool mesh_some();
    /// It may have no polygons.
    [[nodiscard]] TileMesh& mesh() { return mesh_; }

private:
    enum class Stage : std::uint8_t { rasterize, filter, compact, partition, trace, triangulate, add_detail, done };

    [[nodiscard]] bool rasterize_some();
    void filter();
    void compact();
    void partition();
    void trace();
    void triangulate();
    void add_detail();
    void run_stage();
    /// For a stage that compares each span with all those of the cells round it.
    [[nodiscard]] double work_of_comparing(double spans, double other_spans) const;

    const TileGrid& grid_;
    std::span<const TileTriangle> triangles_;  ///< Those that are yet to be rasterized.
    BakeWork& work_;
    HeightRange own_;
    HeightRange seen_;  ///< With all above and below that shapes its own floors.
    Stage stage_ = Stage::rasterize;
    double cells_rasterized_ = 0;
    rcContext context_{false};
    Owned<rcHeightfield, rcFreeHeightField> solids_;
    Owned<rcCompactHeightfield, rcFreeCompactHeightfield> floors_;
    Owned<rcContourSet, rcFreeContourSet> outlines_;
    TileMesh mesh_;
};

}  // namespace trowel
