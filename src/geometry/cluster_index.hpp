#pragma once

#include "geometry/solid_index.hpp"

namespace trowel {

/// Some of a cluster's solids, under a tree whose boxes are turned as they are, and so fit them.
struct FrameTree {
    Mat3 axes;
    Tree tree;
};

/// Every box is measured from the cluster's origin, so that its floats stay fine far out in the world.
struct ClusterIndex {
    Tree tree;
    /// If many of the solids are turned alike, all of them again, shared among a few frames. Otherwise none.
    std::vector<FrameTree> frames;

    [[nodiscard]] static const ClusterIndex& of(const Cluster& cluster) { return *cluster.index_; }
};

/// A cluster's solids as obstacles, measured from its origin as its tree is.
class ClusterSolids final : public SolidIndex {
public:
    explicit ClusterSolids(const Cluster& cluster) : cluster_(cluster) {}

    [[nodiscard]] const Tree& tree() const override { return ClusterIndex::of(cluster_).tree; }

    [[nodiscard]] Solid solid(std::uint32_t item, std::size_t /*index*/) const override {
        return moved(cluster_.solids()[item], -cluster_.origin());
    }

private:
    const Cluster& cluster_;
};

[[nodiscard]] std::vector<FrameTree> frames_of(std::span<const Solid> solids, const Vec3& origin);

/// Measured along the axes, from `origin`.
[[nodiscard]] Bounds bounds_along(const Mat3& axes, const Vec3& origin, const Solid& solid);

}  // namespace trowel
