#include "scenes/brute_force.hpp"

#include "scenes/oracle.hpp"

#include <trowel/geometry/ray_cast.hpp>

#include <algorithm>
#include <utility>

namespace trowel::oracle {
namespace {

constexpr double column_width = 8;
constexpr double overlap_depth = touch_tolerance + 1e-9;

/// The stretch of the path along which the boxes penetrate by more than `depth`. It is empty if it ends before it
/// starts.
std::pair<double, double> stretch(const Bounds& mover, const Vec3& direction, const Bounds& obstacle, double depth) {
    double enter = -unlimited;
    double exit = unlimited;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = obstacle.low[axis] - mover.high[axis] + depth;
        const double high = obstacle.high[axis] - mover.low[axis] - depth;
        if (direction[axis] != 0) {
            enter = std::max(enter, std::min(low / direction[axis], high / direction[axis]));
            exit = std::min(exit, std::max(low / direction[axis], high / direction[axis]));
        } else if (low > 0 || high < 0) {
            exit = -unlimited;
        }
    }
    return {enter, exit};
}

}  // namespace

BruteForce::BruteForce(std::vector<Solid> solids) : solids_(std::move(solids)) {
    for (const Solid& solid : solids_) {
        bounds_.push_back(Body(solid).bounds());
        all_bounds_.include(bounds_.back());
    }
    for (std::size_t index = 0; index < solids_.size(); ++index) {
        for (const Column& column : columns_under(bounds_[index])) {
            columns_[column].push_back(index);
        }
    }
}

std::vector<BruteForce::Column> BruteForce::columns_under(const Bounds& bounds) const {
    const glm::ivec3 low = glm::floor(glm::clamp(bounds.low, all_bounds_.low, all_bounds_.high) / column_width);
    const glm::ivec3 high = glm::floor(glm::clamp(bounds.high, all_bounds_.low, all_bounds_.high) / column_width);
    std::vector<Column> columns;
    for (int x = low.x; x <= high.x; ++x) {
        for (int z = low.z; z <= high.z; ++z) {
            columns.emplace_back(x, z);
        }
    }
    return columns;
}

std::vector<BruteForce::Candidate> BruteForce::candidates(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction, double max_distance) const {
    const Vec3 travel = direction * std::min(max_distance, 1e7);
    std::vector<Candidate> found;
    std::vector<std::size_t> last_seen_by(solids_.size(), mover.solids().size());
    for (std::size_t index = 0; index < mover.solids().size(); ++index) {
        const Bounds start = bounds_of(moved(mover.solids()[index], offset));
        Bounds path = start;
        path.include({start.low + travel, start.high + travel});
        for (const Column& column : columns_under(path)) {
            const auto listed = columns_.find(column);
            for (const std::size_t obstacle :
                 listed != columns_.end() ? listed->second : std::span<const std::size_t>()) {
                if (std::exchange(last_seen_by[obstacle], index) == index) {
                    continue;
                }
                const auto [deep_enter, deep_exit] = stretch(start, direction, bounds_[obstacle], touch_tolerance / 2);
                const auto [enter, exit] = stretch(start, direction, bounds_[obstacle], 0);
                if (std::max(deep_enter, 0.0) < deep_exit && enter <= max_distance) {
                    found.push_back({index, obstacle, enter, exit});
                }
            }
        }
    }
    return found;
}

std::optional<Hit> BruteForce::cast_ray(const Ray& ray, double max_distance) const {
    std::optional<Hit> nearest;
    for (const Solid& solid : solids_) {
        if (const auto hit = trowel::cast_ray(ray, nearest ? nearest->distance : max_distance, solid)) {
            nearest = Hit{hit->distance, ray.at(hit->distance), hit->normal, ObjectId::none, solid};
        }
    }
    return nearest;
}

std::optional<Contact> BruteForce::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                         double max_distance) const {
    std::vector<Candidate> pairs = candidates(mover, offset, direction, max_distance);
    std::ranges::sort(pairs, {}, &Candidate::enter);
    std::optional<Contact> first;
    for (const Candidate& candidate : pairs) {
        if (first && candidate.enter > first->distance - 1e-6) {
            break;
        }
        const Pair pair(moved(mover.solids()[candidate.mover], offset), solids_[candidate.obstacle]);
        if (pair.depth() > overlap_depth) {
            return Contact{.overlapping = true};
        }
        const Crossing crossing = pair.cross(direction);
        if (crossing.deepest > overlap_depth && crossing.first_touch <= (first ? first->distance : max_distance)) {
            first = Contact{crossing.first_touch};
        }
    }
    return first;
}

std::optional<double> BruteForce::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                    const Vec3& direction) const {
    std::vector<Candidate> pairs = candidates(mover, offset, direction, 0);
    std::ranges::sort(pairs, std::greater(), &Candidate::exit);
    for (const Candidate& candidate : pairs) {
        const Pair pair(moved(mover.solids()[candidate.mover], offset), solids_[candidate.obstacle]);
        if (pair.depth() > overlap_depth) {
            return pair.cross(direction).last_touch;
        }
    }
    return std::nullopt;
}

}  // namespace trowel::oracle
