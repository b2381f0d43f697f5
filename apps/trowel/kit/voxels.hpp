#pragma once

#include <trowel/world/lattice.hpp>
#include <trowel/world/obstacles.hpp>

#include <span>

namespace trowel::app {

/// A model cut into boxes by planes along each axis. The planes lie on the model's largest flat faces where it has any,
/// so that a table's top is the top of a voxel.
class Voxels {
public:
    /// There is at least one triangle.
    explicit Voxels(std::span<const Triangle> triangles);

    [[nodiscard]] CellRange all() const { return {Cell{0}, count_ - 1}; }
    /// The bounds of as much of the model as is in a voxel; empty if none is.
    [[nodiscard]] const Bounds& content(const Cell& voxel) const { return contents_[index_of(voxel)]; }
    /// Plane `place` is the low side of the voxels of that number.
    [[nodiscard]] double plane(int axis, int place) const {
        return planes_.at(static_cast<std::size_t>(axis))[static_cast<std::size_t>(place)];
    }
    [[nodiscard]] Bounds space_of(const CellRange& range) const;

private:
    using Polygon = std::vector<Vec3>;

    [[nodiscard]] std::size_t index_of(const Cell& voxel) const {
        const int index = (voxel.y * count_.z + voxel.z) * count_.x + voxel.x;
        return static_cast<std::size_t>(index);
    }
    [[nodiscard]] int place_of(int axis, double coordinate) const;
    void add_surface(const Polygon& polygon, const Vec3& normal, int axis, Cell voxel);
    void count_windings(std::span<const Triangle> triangles, int axis, std::vector<int>& votes) const;
    void fill_inside(std::span<const Triangle> triangles);

    double tolerance_ = 0;
    std::array<std::vector<double>, 3> planes_;
    Cell count_{0};
    std::vector<Bounds> contents_;
};

}  // namespace trowel::app
