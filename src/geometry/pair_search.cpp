#include "geometry/box_lanes.hpp"
#include "geometry/solid_index.hpp"
#include "geometry/tree_search.hpp"

namespace trowel {
namespace {

/// For eight pairs of boxes, the displacements of the mover along one axis between which they meet.
struct Gap {
    Lanes low;
    Lanes high;
};

using Gaps = std::array<Gap, 3>;

/// What both searches share: a cluster at an offset, about to move among indexed solids.
template <class Query>
class PairQuery {
public:
    PairQuery(const Cluster& mover, const Vec3& offset, const Vec3& direction, const SolidIndex& index)
        : mover_(mover),
          index_(index),
          offset_(offset),
          direction_(direction),
          pace_{pace_of(direction.x), pace_of(direction.y), pace_of(direction.z)} {
        // Each axis is padded for its own rounding only. One shared margin would, far out along x, blur the heights
        // enough that ties between flat tops were no longer seen.
        const Vec3 shift = mover.origin() + offset;
        const Box extent = mover.tree().box(Tree::top);
        const Vec3 furthest = glm::abs(shift) + Vec3(glm::max(glm::abs(extent.low), glm::abs(extent.high)));
        shift_ = Box::around({shift - furthest * float_rounding, shift + furthest * float_rounding});
    }

    [[nodiscard]] Ranking rank_obstacles(const Box& mover, const Node& obstacles) const {
        const auto gap = [&](int axis) {
            const auto row = static_cast<std::size_t>(axis);
            return Gap{Lanes(obstacles.low[row]) - Lanes(mover.high[axis] + shift_.high[axis]),
                       Lanes(obstacles.high[row]) - Lanes(mover.low[axis] + shift_.low[axis])};
        };
        return static_cast<const Query&>(*this).rank({gap(0), gap(1), gap(2)});
    }

    [[nodiscard]] Ranking rank_movers(const Node& movers, const Box& obstacle) const {
        const auto gap = [&](int axis) {
            const auto row = static_cast<std::size_t>(axis);
            return Gap{Lanes(obstacle.low[axis]) - (Lanes(movers.high[row]) + Lanes(shift_.high[axis])),
                       Lanes(obstacle.high[axis]) - (Lanes(movers.low[row]) + Lanes(shift_.low[axis]))};
        };
        return static_cast<const Query&>(*this).rank({gap(0), gap(1), gap(2)});
    }

protected:
    /// Boxes that penetrate by no more than this hold no overlap, which rules out neighbours that only touch.
    static constexpr auto depth = static_cast<float>(0.99 * touch_tolerance);

    [[nodiscard]] Solid mover(std::uint32_t item) const { return moved(mover_.solids()[item], offset_); }
    [[nodiscard]] Solid obstacle(std::uint32_t item) const { return index_.solid(item); }
    [[nodiscard]] const Vec3& direction() const { return direction_; }
    [[nodiscard]] Lanes pace(std::size_t axis) const { return Lanes(pace_[axis]); }

private:
    const Cluster& mover_;
    const SolidIndex& index_;
    Vec3 offset_;
    Vec3 direction_;
    std::array<float, 3> pace_;
    Box shift_;
};

class FirstContact : public PairQuery<FirstContact> {
public:
    using PairQuery::PairQuery;

    /// A key is the distance at which two boxes first touch.
    [[nodiscard]] Ranking rank(const Gaps& gaps) const {
        Lanes touch(-Box::far_away);
        Lanes deep_enter(0);
        Lanes deep_exit(Box::far_away);
        for (std::size_t axis = 0; axis < gaps.size(); ++axis) {
            const Gap& gap = gaps[axis];
            const Lanes deep_low = (gap.low + Lanes(depth)) * pace(axis);
            const Lanes deep_high = (gap.high - Lanes(depth)) * pace(axis);
            touch = max(touch, min(gap.low * pace(axis), gap.high * pace(axis)));
            deep_enter = max(deep_enter, min(deep_low, deep_high));
            deep_exit = min(deep_exit, max(deep_low, deep_high));
        }
        return {touch, at_most(touch, Lanes(limit_)) & at_most(deep_enter, deep_exit * Lanes(rounding_allowance))};
    }

    [[nodiscard]] float limit() const { return limit_; }

    void visit(std::uint32_t mover_item, std::uint32_t obstacle_item) {
        const auto contact = sweep(mover(mover_item), direction(), max_distance_, obstacle(obstacle_item));
        if (!contact) {
            return;
        }
        contact_ = contact;
        // Pairs that already overlap touched before the start, so they stay within even a limit of zero.
        shorten_to(contact->distance, tie_tolerance);
        if (contact->overlapping) {
            limit_ = stop_searching;
        }
    }

    void shorten_to(double distance, double tie) {
        max_distance_ = distance;
        limit_ = float_above(std::min<double>(distance, Box::far_away) * rounding_allowance - tie);
    }

    [[nodiscard]] const std::optional<Contact>& contact() const { return contact_; }

private:
    double max_distance_ = 0;
    float limit_ = 0;
    std::optional<Contact> contact_;
};

class AnyOverlap : public PairQuery<AnyOverlap> {
public:
    using PairQuery::PairQuery;

    /// A key is the distance at which two boxes part, negated: the overlap that lasts longest saves the most passes.
    [[nodiscard]] Ranking rank(const Gaps& gaps) const {
        Lanes exit(Box::far_away);
        Lanes least_depth(Box::far_away);
        for (std::size_t axis = 0; axis < gaps.size(); ++axis) {
            const Gap& gap = gaps[axis];
            exit = min(exit, max(gap.low * pace(axis), gap.high * pace(axis)));
            least_depth = min(least_depth, min(Lanes(0) - gap.low, gap.high));
        }
        return {Lanes(0) - exit, at_most(Lanes(depth), least_depth)};
    }

    [[nodiscard]] float limit() const { return distance_ ? stop_searching : 0; }

    void visit(std::uint32_t mover_item, std::uint32_t obstacle_item) {
        distance_ = distance_to_leave(mover(mover_item), direction(), obstacle(obstacle_item));
    }

    [[nodiscard]] const std::optional<double>& distance() const { return distance_; }

private:
    std::optional<double> distance_;
};

}  // namespace

std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction, double max_distance,
                             const SolidIndex& index, const Hidden& hidden) {
    if (index.tree().empty()) {
        return std::nullopt;
    }
    FirstContact query(mover, offset, direction, index);
    query.shorten_to(max_distance, 0);
    search_pairs(mover.tree(), index.tree(), hidden, query);
    return query.contact();
}

std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                        const SolidIndex& index, const Hidden& hidden) {
    AnyOverlap query(mover, offset, direction, index);
    search_pairs(mover.tree(), index.tree(), hidden, query);
    return query.distance();
}

}  // namespace trowel
