#pragma once

#include <Recast.h>

#include <exception>
#include <memory>

// What the stages of baking a tile share.
namespace trowel {

template <class Value, void (*free)(Value*)>
using Owned = std::unique_ptr<Value, std::integral_constant<decltype(free), free>>;

/// The tile is too crowded to bake, or past one of Recast's limits. It is left without mesh.
class BakeFailure : public std::exception {};

inline void require_baked(bool has_worked) {
    if (!has_worked) {
        throw BakeFailure();
    }
}

/// Counts the work of one tile, in units of some 30 nanoseconds: what it takes to rasterize one cell.
class BakeWork {
public:
    /// To be called before the work is done, since a call into Recast cannot be interrupted.
    void add(double work) {
        constexpr double most_in_one_call = 1.5e6;
        constexpr double most_in_tile = 3e7;
        require_baked(work <= most_in_one_call && total_ + work <= most_in_tile);
        total_ += work;
    }

    [[nodiscard]] double total() const { return total_; }

private:
    double total_ = 0;
};

/// Measured from a tile's low corner.
struct TileMesh {
    Owned<rcPolyMesh, rcFreePolyMesh> polygons{rcAllocPolyMesh()};
    Owned<rcPolyMeshDetail, rcFreePolyMeshDetail> detail{rcAllocPolyMeshDetail()};
};

}  // namespace trowel
