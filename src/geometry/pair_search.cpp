#include "geometry/box_lanes.hpp"
#include "geometry/solid_index.hpp"
#include "geometry/tree_pair_search.hpp"

namespace trowel {
namespace {

/// Boxes that penetrate by no more than this hold no overlap. Shrinking by it rules out neighbours that only touch.
constexpr double shallow = 0.99 * touch_tolerance;

/// A cluster at an offset, about to move among indexed solids.
struct Journey {
    const Cluster& mover;
    Vec3 offset;
    Vec3 direction;
    const SolidIndex& obstacles;

    [[nodiscard]] Solid moving(std::uint32_t item) const { return moved(mover.solids()[item], offset); }

    /// Where the origin of the mover's tree is, with room for the rounding of sums with it.
    [[nodiscard]] Bounds shift() const {
        // Each axis is padded for its own rounding only. One shared margin would, far out along x, blur the heights
        // enough that ties between flat tops were no longer seen.
        const Vec3 exact = mover.origin() + offset;
        const Vec3 padding = (glm::abs(exact) + extent_of(mover.tree())) * float_rounding;
        return {exact - padding, exact + padding};
    }
};

/// Seen from the mover, it is the obstacle that is shifted and travels, both the other way.
std::array<Slabs, 2> slabs_by_role(const Vec3& direction, const Bounds& shift) {
    const Box box = Box::around(shift);
    return {Slabs(direction, box), Slabs(-direction, {-box.high, -box.low})};
}

class FirstContact {
public:
    static constexpr std::size_t breadth = 128;

    FirstContact(const Journey& journey, double max_distance)
        : slabs_(slabs_by_role(journey.direction, shift_of(journey))), journey_(journey) {
        shorten_to(max_distance, 0);
    }

    /// A key is the distance at which two boxes first touch.
    [[nodiscard]] Ranking rank(Role role, const OneBox& box, const Node& node) const {
        const auto [enter, exit] = slabs_[role].meet(box, node);
        const Lanes latest = exit * Lanes(rounding_allowance * rounding_allowance);
        return {enter, at_most(max(enter, Lanes(0)), latest) & at_most(enter, Lanes(limit_))};
    }

    [[nodiscard]] float limit() const { return limit_; }

    void visit(std::uint32_t mover, std::uint32_t obstacle) {
        const Solid moving = journey_.moving(mover);
        for (std::size_t index = journey_.obstacles.solid_count(obstacle); index-- > 0 && limit_ != stop_searching;) {
            if (const auto contact =
                    sweep(moving, journey_.direction, max_distance_, journey_.obstacles.solid(obstacle, index))) {
                keep(*contact);
            }
        }
    }

    [[nodiscard]] const std::optional<Contact>& contact() const { return contact_; }

private:
    /// The sides that lead keep their place, since they give the distance.
    static Bounds shift_of(const Journey& journey) {
        Bounds shift = journey.shift();
        for (int axis = 0; axis < 3; ++axis) {
            shift.low[axis] += journey.direction[axis] < -1e-12 ? 0 : shallow;
            shift.high[axis] -= journey.direction[axis] > 1e-12 ? 0 : shallow;
        }
        return shift;
    }

    void keep(const Contact& contact) {
        contact_ = contact;
        // Pairs that already overlap touched before the start, so they stay within even a limit of zero.
        shorten_to(contact.distance, tie_tolerance);
        if (contact.overlapping) {
            limit_ = stop_searching;
        }
    }

    void shorten_to(double distance, double tie) {
        max_distance_ = distance;
        limit_ = float_above(std::min<double>(distance, Box::far_away) * rounding_allowance - tie);
    }

    std::array<Slabs, 2> slabs_;
    Journey journey_;
    double max_distance_ = 0;
    float limit_ = 0;
    std::optional<Contact> contact_;
};

class AnyOverlap {
public:
    static constexpr std::size_t breadth = 0;

    explicit AnyOverlap(const Journey& journey)
        : slabs_(slabs_by_role(journey.direction, {journey.shift().low + shallow, journey.shift().high - shallow})),
          journey_(journey) {}

    /// A key is the distance at which two boxes part, negated: the overlap that lasts longest saves the most passes.
    [[nodiscard]] Ranking rank(Role role, const OneBox& box, const Node& node) const {
        const auto [enter, exit] = slabs_[role].meet(box, node);
        const Lanes keys = Lanes(0) - exit;
        return {keys, at_most(max(enter, keys), Lanes(0))};
    }

    [[nodiscard]] float limit() const { return distance_ ? stop_searching : 0; }

    void visit(std::uint32_t mover, std::uint32_t obstacle) {
        for (std::size_t index = journey_.obstacles.solid_count(obstacle); index-- > 0 && !distance_;) {
            distance_ = distance_to_leave(journey_.moving(mover), journey_.direction,
                                          journey_.obstacles.solid(obstacle, index));
        }
    }

    [[nodiscard]] const std::optional<double>& distance() const { return distance_; }

private:
    std::array<Slabs, 2> slabs_;
    Journey journey_;
    std::optional<double> distance_;
};

}  // namespace

std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction, double max_distance,
                             const SolidIndex& index, const Hidden& hidden) {
    FirstContact query({mover, offset, direction, index}, max_distance);
    TreePairSearch(mover.tree(), index.tree(), hidden, query).run();
    return query.contact();
}

std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                        const SolidIndex& index, const Hidden& hidden) {
    AnyOverlap query({mover, offset, direction, index});
    TreePairSearch(mover.tree(), index.tree(), hidden, query).run();
    return query.distance();
}

}  // namespace trowel
