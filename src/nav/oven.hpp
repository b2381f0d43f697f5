#pragma once

#include <trowel/world/walker.hpp>

namespace trowel {

/// A tile's column and row. Tile zero has its low corner at the origin.
using TileKey = std::pair<int, int>;

struct Tile {
    std::vector<unsigned char> data{};  ///< As Detour reads it; empty if nothing there can be walked on.
    int polygon_count = 0;
    std::vector<Triangle> surface{};
    double work = 0;  ///< Of baking it: about how many cells its triangles covered.
};

/// Bakes tiles with Recast.
class Oven {
public:
    explicit Oven(const Physique& physique);
    ~Oven();
    Oven(const Oven&) = delete;
    Oven& operator=(const Oven&) = delete;

    [[nodiscard]] const Physique& physique() const { return physique_; }
    /// Across one of the squares in which Recast sees the world.
    [[nodiscard]] double cell_size() const { return cell_size_; }
    [[nodiscard]] double tile_size() const;
    /// How far beyond its edge an object still shapes a tile.
    [[nodiscard]] double border() const { return border_cells() * cell_size_; }
    [[nodiscard]] TileKey tile_at(const Vec3& point) const;

    [[nodiscard]] Tile bake(const World& world, const TileKey& key);

private:
    struct Mesh;

    [[nodiscard]] int border_cells() const;
    [[nodiscard]] std::unique_ptr<Mesh> mesh_of(std::span<const Triangle> triangles, const Vec3& corner) const;
    [[nodiscard]] Tile tile_of(const Mesh& mesh, const TileKey& key, const Vec3& corner) const;

    Physique physique_;
    double cell_size_;
    double cell_height_;
    /// That of any tile with nothing on its level ground.
    std::unique_ptr<Mesh> bare_;
};

}  // namespace trowel
