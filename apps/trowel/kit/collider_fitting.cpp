#include "kit/collider_fitting.hpp"

#include "kit/empty_box.hpp"

#include <algorithm>
#include <numbers>

namespace trowel::app {
namespace {

/// What is cut out above something counts for more, since that is where things stand and characters walk.
constexpr double weight_of_headroom = 3;

double volume_of(const Solid& solid) {
    const double box = solid.size.x * solid.size.y * solid.size.z;
    if (solid.shape == Shape::cylinder) {
        return box * std::numbers::pi / 4;
    }
    return solid.shape == Shape::wedge ? box / 2 : box;
}

/// The cylinders and the wedges that fill a box.
std::vector<Solid> tighter_shapes_for(const Bounds& bounds) {
    std::vector<Solid> shapes;
    const auto add = [&](Shape shape, const Vec3& degrees) {
        const Rotation rotation = Rotation::from_angles(degrees);
        const Vec3 size = glm::abs(bounds.size() * rotation.matrix());
        if (shape == Shape::wedge || std::abs(size.y - size.z) < 0.08 * size.y) {
            shapes.push_back({shape, bounds.center(), size, rotation});
        }
    };
    for (const double roll : {0, 180, 90}) {
        for (const double yaw : {0, 90, 180, -90}) {
            add(Shape::wedge, {0, yaw, roll});
        }
    }
    // One that lay on its side would have no flat top or base to stand by.
    add(Shape::cylinder, {0, 0, 90});
    return shapes;
}

/// Whether a point of its box is in a wedge or a cylinder, or all but.
bool nearly_holds(const Solid& solid, const Mat3& axes, const Vec3& point) {
    const Vec3 local = (point - solid.position) * axes / (solid.size / 2.0);
    return solid.shape == Shape::wedge ? local.y - local.z < 0.04 : local.y * local.y + local.z * local.z < 1.12;
}

/// Some of the voxels, and the one shape that holds what is in them.
struct Region {
    CellRange range;
    Solid shape;
};

/// What a region would become with an empty box taken out of it.
struct Cut {
    std::vector<Region> regions{};
    double worth = 0;  ///< The space that it frees, for each shape that it adds.
};

class Fitter {
public:
    Fitter(std::span<const Triangle> triangles, const FitOptions& options)
        : voxels_(triangles), options_(options), bounds_(voxels_.space_of(voxels_.all())) {}

    [[nodiscard]] std::vector<Solid> run() const {
        std::vector<std::pair<Region, Cut>> regions;
        const auto add = [&](const Region& region) { regions.emplace_back(region, best_cut_of(region)); };
        add(region_in(voxels_.all()).value_or(Region()));
        const double least_worth = std::max(options_.least_gain * volume_of({.size = padded(bounds_).size()}),
                                            std::pow(12 * options_.finest, 3));
        while (true) {
            const auto worth_of = [&](const std::pair<Region, Cut>& entry) {
                return regions.size() + entry.second.regions.size() <= options_.most_shapes + 1 ? entry.second.worth
                                                                                                : 0;
            };
            const auto best = std::ranges::max_element(regions, {}, worth_of);
            if (worth_of(*best) < least_worth) {
                break;
            }
            const Cut cut = std::move(best->second);
            regions.erase(best);
            std::ranges::for_each(cut.regions, add);
        }
        std::vector<Solid> shapes(regions.size());
        std::ranges::transform(regions, shapes.begin(), [](const auto& entry) { return entry.first.shape; });
        return shapes;
    }

private:
    /// A sheet grows into the model's box, so that its outer face stays where it is.
    [[nodiscard]] Bounds padded(Bounds bounds) const {
        const Vec3 lacking = glm::max(options_.finest - bounds.size(), 0.0);
        bounds.low = glm::max(bounds.low - lacking, bounds_.low);
        bounds.high = glm::max(bounds.high, bounds.low + options_.finest);
        return bounds;
    }

    /// Nothing if all the voxels are empty.
    [[nodiscard]] std::optional<Region> region_in(const CellRange& range) const {
        CellRange filled{range.high, range.low};
        Bounds bounds;
        std::vector<Vec3> points;
        range.for_each([&](const Cell& voxel) {
            if (const Bounds& content = voxels_.content(voxel); !content.empty()) {
                filled = {glm::min(filled.low, voxel), glm::max(filled.high, voxel)};
                bounds.include(content);
                points.push_back(content.center());
            }
        });
        if (bounds.empty()) {
            return std::nullopt;
        }
        bounds = padded(bounds);
        // A few voxels say too little of the shape within them.
        const bool is_resolved = glm::all(glm::greaterThanEqual(filled.size(), Cell{4, 1, 4})) || filled.size().y >= 8;
        for (const Solid& shape : is_resolved ? tighter_shapes_for(bounds) : std::vector<Solid>()) {
            const Mat3 axes = shape.rotation.matrix();
            if (std::ranges::all_of(points, [&](const Vec3& point) { return nearly_holds(shape, axes, point); })) {
                return Region{filled, shape};
            }
        }
        return Region{filled, {.position = bounds.center(), .size = bounds.size()}};
    }

    /// What is left round the hole, when its sides are cut off in this order of the axes.
    [[nodiscard]] std::vector<Region> regions_round(const CellRange& hole, CellRange rest,
                                                    const std::array<int, 3>& axes) const {
        std::vector<Region> regions;
        for (const int axis : axes) {
            CellRange below = rest;
            CellRange above = rest;
            below.high[axis] = hole.low[axis] - 1;
            above.low[axis] = hole.high[axis] + 1;
            for (const CellRange& side : {below, above}) {
                if (const std::optional<Region> region = region_in(side)) {
                    regions.push_back(*region);
                }
            }
            rest.low[axis] = hole.low[axis];
            rest.high[axis] = hole.high[axis];
        }
        return regions;
    }

    [[nodiscard]] Cut best_cut_of(const Region& region) const {
        const Vec3 size = bounds_.size();
        const auto hole = largest_empty_box(voxels_, region.range, 0.01 * std::max({size.x, size.y, size.z}));
        Cut best;
        if (!hole) {
            return best;
        }
        const bool is_headroom = hole->high.y == region.range.high.y && hole->low.y > region.range.low.y;
        std::array axes{0, 1, 2};
        do {
            Cut cut{regions_round(*hole, region.range, axes), volume_of(region.shape)};
            for (const Region& left : cut.regions) {
                cut.worth -= volume_of(left.shape);
            }
            cut.worth *=
                (is_headroom ? weight_of_headroom : 1) / std::max(static_cast<double>(cut.regions.size()) - 1, 1.0);
            if (cut.worth > best.worth) {
                best = std::move(cut);
            }
        } while (std::ranges::next_permutation(axes).found);
        return best;
    }

    Voxels voxels_;
    FitOptions options_;
    Bounds bounds_;
};

}  // namespace

std::vector<Solid> fit_collider(std::span<const Triangle> triangles, const FitOptions& options) {
    return Fitter(triangles, options).run();
}

}  // namespace trowel::app
