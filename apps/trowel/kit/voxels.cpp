#include "kit/voxels.hpp"

#include "kit/triangles.hpp"
#include "models/model_file.hpp"

#include <algorithm>
#include <map>

namespace trowel::app {
namespace {

constexpr int voxels_on_longest_side = 40;
constexpr int fewest_voxels_on_a_side = 10;

/// Evenly spaced, and then each moved to the largest flat face that is nearer to it than to its neighbours.
std::vector<double> planes_along(int axis, std::span<const Triangle> triangles, const Bounds& bounds, int count,
                                 double tolerance) {
    const double low = bounds.low[axis];
    const double spacing = std::max(bounds.size()[axis], tolerance) / count;
    std::map<double, double> areas_by_coordinate;
    for (const Triangle& triangle : triangles) {
        const auto [least, most] = std::minmax({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
        if (most - least < tolerance) {
            areas_by_coordinate[std::round(least / tolerance) * tolerance] += std::abs(area_normal_of(triangle)[axis]);
        }
    }
    std::vector<double> planes(static_cast<std::size_t>(count) + 1);
    std::vector<double> best_areas(planes.size(), 0);
    for (std::size_t place = 0; place < planes.size(); ++place) {
        planes[place] = low + spacing * static_cast<double>(place);
    }
    for (const auto& [coordinate, area] : areas_by_coordinate) {
        const double steps = (coordinate - low) / spacing;
        if (count > 1 && steps > 0.1 && steps < count - 0.1) {
            const auto place = static_cast<std::size_t>(std::clamp(std::round(steps), 1.0, count - 1.0));
            planes[place] = area > best_areas[place] ? coordinate : planes[place];
            best_areas[place] = std::max(best_areas[place], area);
        }
    }
    return planes;
}

/// The parts of a convex polygon below and above a plane.
std::array<std::vector<Vec3>, 2> split_polygon(const std::vector<Vec3>& polygon, int axis, double plane) {
    std::array<std::vector<Vec3>, 2> sides;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3& from = polygon[index];
        const Vec3& to = polygon[(index + 1) % polygon.size()];
        sides.at(from[axis] < plane ? 0 : 1).push_back(from);
        if ((from[axis] < plane) != (to[axis] < plane)) {
            const Vec3 crossing = glm::mix(from, to, (plane - from[axis]) / (to[axis] - from[axis]));
            sides[0].push_back(crossing);
            sides[1].push_back(crossing);
        }
    }
    return sides;
}

}  // namespace

Voxels::Voxels(std::span<const Triangle> triangles) {
    const Bounds bounds = bounds_of(triangles);
    const Vec3 size = bounds.size();
    const double longest = std::max({size.x, size.y, size.z, touch_tolerance});
    tolerance_ = 2e-4 * longest;
    for (int axis = 0; axis < 3; ++axis) {
        const int wanted = static_cast<int>(std::ceil(size[axis] / longest * voxels_on_longest_side));
        count_[axis] = size[axis] < 50 * tolerance_ ? 1 : std::max(wanted, fewest_voxels_on_a_side);
        planes_.at(static_cast<std::size_t>(axis)) = planes_along(axis, triangles, bounds, count_[axis], tolerance_);
    }
    contents_.resize(index_of(count_ - 1) + 1);
    for (const Triangle& triangle : triangles) {
        add_surface({triangle.begin(), triangle.end()}, area_normal_of(triangle), 0, Cell{0});
    }
    fill_inside(triangles);
}

Bounds Voxels::space_of(const CellRange& range) const {
    const auto corner = [&](const Cell& at) { return Vec3{plane(0, at.x), plane(1, at.y), plane(2, at.z)}; };
    return {corner(range.low), corner(range.high + 1)};
}

int Voxels::place_of(int axis, double coordinate) const {
    const std::vector<double>& planes = planes_.at(static_cast<std::size_t>(axis));
    return std::clamp(static_cast<int>(std::ranges::upper_bound(planes, coordinate) - planes.begin()) - 1, 0,
                      count_[axis] - 1);
}

/// Cuts the polygon along each axis in turn. What only touches a voxel is not in it, and a face that lies on a plane is
/// in the voxel behind it.
void Voxels::add_surface(const Polygon& polygon, const Vec3& normal, int axis, Cell voxel) {
    Bounds bounds;
    for (const Vec3& corner : polygon) {
        bounds.include({corner, corner});
    }
    if (bounds.empty()) {
        return;
    }
    if (axis == 3) {
        contents_[index_of(voxel)].include(bounds);
        return;
    }
    const bool is_flat = bounds.size()[axis] < 2 * tolerance_;
    const bool faces_along = std::abs(normal[axis]) > 0.5 * glm::length(normal);
    const double behind = bounds.center()[axis] - (faces_along ? std::copysign(2 * tolerance_, normal[axis]) : 0);
    const int last = place_of(axis, is_flat ? behind : bounds.high[axis] - tolerance_);
    Polygon rest = polygon;
    for (voxel[axis] = place_of(axis, is_flat ? behind : bounds.low[axis] + tolerance_); voxel[axis] < last;
         ++voxel[axis]) {
        auto [below, above] = split_polygon(rest, axis, plane(axis, voxel[axis] + 1));
        add_surface(below, normal, axis + 1, voxel);
        rest = std::move(above);
    }
    add_surface(rest, normal, axis + 1, voxel);
}

/// Gives a voxel a vote for each way along the axis in which it looks out through more faces than it looks in through.
void Voxels::count_windings(std::span<const Triangle> triangles, int axis, std::vector<int>& votes) const {
    // Off the middle, so that no line runs along an edge that two triangles share.
    const auto sample_of = [&](const Cell& voxel) {
        const Bounds space = space_of({voxel, voxel});
        return glm::mix(space.low, space.high, Vec3{0.4871, 0.5173, 0.5079});
    };
    std::vector<int> entries(contents_.size(), 0);
    for (const Triangle& triangle : triangles) {
        const Vec3 normal = area_normal_of(triangle);
        const Bounds bounds = bounds_of({&triangle, 1});
        CellRange lines;
        for (const int across : {(axis + 1) % 3, (axis + 2) % 3}) {
            lines.low[across] = place_of(across, bounds.low[across]);
            lines.high[across] = place_of(across, bounds.high[across]);
        }
        lines.for_each([&](Cell voxel) {
            if (const auto at = crossing_of(triangle, axis, sample_of(voxel))) {
                voxel[axis] = place_of(axis, *at + std::copysign(2 * tolerance_, -normal[axis]));
                entries[index_of(voxel)] += normal[axis] < 0 ? 1 : -1;
            }
        });
    }
    CellRange starts = all();
    starts.high[axis] = 0;
    starts.for_each([&](Cell voxel) {
        for (const int way : {1, -1}) {
            int depth = 0;
            for (int step = 0; step < count_[axis]; ++step) {
                voxel[axis] = way > 0 ? step : count_[axis] - 1 - step;
                depth += way * entries[index_of(voxel)];
                votes[index_of(voxel)] += depth > 0 ? 1 : 0;
            }
        }
    });
}

/// Models are seldom closed: a wall has no ends, and stairs no underside. So three of the six ways are enough.
void Voxels::fill_inside(std::span<const Triangle> triangles) {
    std::vector<int> votes(contents_.size(), 0);
    for (int axis = 0; axis < 3; ++axis) {
        count_windings(triangles, axis, votes);
    }
    all().for_each([&](const Cell& voxel) {
        if (content(voxel).empty() && votes[index_of(voxel)] >= 3) {
            contents_[index_of(voxel)] = space_of({voxel, voxel});
        }
    });
}

}  // namespace trowel::app
