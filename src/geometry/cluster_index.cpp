#include "geometry/cluster_index.hpp"

#include "geometry/convex.hpp"

#include <algorithm>

namespace trowel {
namespace {

/// Whether they differ only by quarter turns, or so nearly that a box along one fits a solid along the other.
bool are_alike(const Mat3& first, const Mat3& second) {
    const auto lies_along_second = [&](const Vec3& axis) {
        const Vec3 shares = glm::abs(axis * second);
        return shares.x + shares.y + shares.z < 1 + 1e-4;
    };
    return lies_along_second(first[0]) && lies_along_second(first[1]);
}

/// The world's own axes, and those that an eighth of a sample share.
std::vector<Mat3> common_axes(std::span<const Solid> solids) {
    std::array<Mat3, 24> sample{};
    for (std::size_t index = 0; index < sample.size(); ++index) {
        sample[index] = solids[index * solids.size() / sample.size()].rotation.matrix();
    }
    std::vector<Mat3> common{Mat3(1)};
    for (const Mat3& axes : sample) {
        const auto is_alike = [&](const Mat3& other) { return are_alike(axes, other); };
        if (std::ranges::none_of(common, is_alike) &&
            8 * std::ranges::count_if(sample, is_alike) >= std::ssize(sample)) {
            common.push_back(axes);
        }
    }
    return common;
}

}  // namespace

std::vector<FrameTree> frames_of(std::span<const Solid> solids, const Vec3& origin) {
    // Fewer are quick enough to test exactly, however snugly they lie.
    constexpr std::size_t least_solids = 128;
    const std::vector<Mat3> common = solids.size() >= least_solids ? common_axes(solids) : std::vector<Mat3>();
    if (common.size() <= 1) {
        return {};
    }
    std::vector<std::vector<TreeItem>> items(common.size());
    for (std::uint32_t item = 0; item < solids.size(); ++item) {
        const Mat3 axes = solids[item].rotation.matrix();
        std::size_t frame = common.size() - 1;
        while (frame > 0 && !are_alike(axes, common[frame])) {
            --frame;
        }
        items[frame].push_back({Box::around(bounds_along(common[frame], origin, solids[item])), item});
    }
    std::vector<FrameTree> frames;
    for (std::size_t frame = 0; frame < common.size(); ++frame) {
        if (!items[frame].empty()) {
            frames.push_back({common[frame], Tree(std::move(items[frame]), Tree::Build::quick)});
        }
    }
    return frames;
}

Bounds bounds_along(const Mat3& axes, const Vec3& origin, const Solid& solid) {
    const Convex convex(solid);
    const Mat3 own_axes = solid.rotation.matrix();
    const Interval x = convex.project(axes[0] * own_axes);
    const Interval y = convex.project(axes[1] * own_axes);
    const Interval z = convex.project(axes[2] * own_axes);
    const Vec3 center = (solid.position - origin) * axes;
    return {center + Vec3{x.low, y.low, z.low}, center + Vec3{x.high, y.high, z.high}};
}

}  // namespace trowel
