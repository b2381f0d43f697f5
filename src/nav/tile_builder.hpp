#pragma once

#include "nav/band_builder.hpp"

#include <deque>

namespace trowel {

/// Bakes one tile as the world was when it began, a slice of the work at a time.
class TileBuilder {
public:
    /// The mesh of any tile with nothing on its level ground. The first such tile fills it in.
    using BareMesh = std::optional<TileMesh>;

    /// The grid and the bare mesh must outlive this.
    TileBuilder(const TileGrid& grid, BareMesh& bare, const World& world, const TileKey& key);
    TileBuilder(const TileBuilder&) = delete;
    TileBuilder& operator=(const TileBuilder&) = delete;
    ~TileBuilder() = default;

    /// One slice: a millisecond or two, and some 40 at the very most. Gives the tile once it is done. One that is too
    /// crowded has no mesh.
    [[nodiscard]] std::optional<Tile> advance();

    [[nodiscard]] const TileKey& key() const { return key_; }
    /// So far, as `BakeWork` counts it.
    [[nodiscard]] double work() const { return work_.total(); }

private:
    void gather(const World& world);
    void add_triangle(const Triangle& triangle);
    void tessellate_some();
    void plan_bands();
    void advance_bands();
    [[nodiscard]] Tile finish();

    const TileGrid& grid_;
    BareMesh& bare_;
    TileKey key_;
    Vec3 corner_;    ///< The low one, just under the ground.
    Bounds column_;  ///< With its borders.
    double least_upright_;
    BakeWork work_;
    bool is_bare_ = false;
    bool is_too_crowded_ = false;

    std::vector<Solid> solids_;
    std::size_t tessellated_ = 0;
    std::vector<TileTriangle> triangles_;
    bool has_bands_ = false;
    std::deque<BandBuilder> bands_;  ///< From the lowest. Only those that have a floor.
    std::size_t partitioned_ = 0;
    std::size_t meshed_ = 0;
};

}  // namespace trowel
