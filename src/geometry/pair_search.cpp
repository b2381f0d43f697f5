#include "geometry/convex.hpp"
#include "geometry/frame_search.hpp"
#include "geometry/tree_pair_search.hpp"

namespace trowel {
namespace {

/// A cluster at an offset, about to move among indexed solids.
struct SweepQuery {
    const Cluster& mover;
    Vec3 offset;
    Vec3 direction;
    const SolidIndex& obstacles;

    [[nodiscard]] Solid moving(std::uint32_t item) const { return moved(mover.solids()[item], offset); }
};

/// Where the origin of a mover's tree is, with room for the rounding of sums with it.
Bounds padded_origin(const Tree& tree, const Vec3& origin) {
    // Each axis is padded for its own rounding only. One shared margin would, far out along x, blur the heights enough
    // that ties between flat tops were no longer seen.
    const Vec3 padding = (glm::abs(origin) + extent_of(tree)) * float_rounding;
    return {origin - padding, origin + padding};
}

/// Seen from the mover, it is the obstacle that is shifted and travels, both the other way.
std::array<Slabs, 2> slabs_by_role(const Vec3& direction, const Bounds& shift) {
    const Box box = Box::around(shift);
    return {Slabs(direction, box), Slabs(-direction, {-box.high, -box.low})};
}

class FirstContact {
public:
    static constexpr bool is_best_first = true;

    FirstContact(const SweepQuery& sweep_query, double max_distance) : sweep_query_(sweep_query) {
        shorten_to(max_distance, 0);
    }

    /// Both are along the axes of the boxes that will be ranked.
    void aim(const Vec3& direction, Bounds origin) {
        // High up, keys come out early by more than a tie's width, and a flat top would be tested tile by tile.
        const double blur = 2.5 * glm::dot(glm::abs(direction), origin.size());
        tie_ = std::min(tie_tolerance + blur, 0.8 * touch_tolerance);
        // The sides that lead keep their place, since they give the distance.
        for (int axis = 0; axis < 3; ++axis) {
            origin.low[axis] += direction[axis] < -1e-12 ? 0 : shallow;
            origin.high[axis] -= direction[axis] > 1e-12 ? 0 : shallow;
        }
        slabs_ = slabs_by_role(direction, origin);
    }

    /// A key is the distance at which two boxes first touch.
    [[nodiscard]] Ranking rank(Role role, const auto& box, const Node& node) const {
        const auto [enter, exit] = slabs_[role].meet(box, node);
        const Lanes latest = exit * Lanes(rounding_allowance * rounding_allowance);
        return {enter, at_most(max(enter, Lanes(0)), latest) & at_most(enter, Lanes(limit_))};
    }

    /// A large solid that is turned or sloped fills little of its box, so its own faces rule out far more.
    [[nodiscard]] Ranking tightened(Role role, std::uint32_t item, const Node& node, const Ranking& ranking) const {
        const auto& [mover, offset, direction, obstacles] = sweep_query_;
        if (role == mover_role) {
            return ranked_by_faces(sweep_query_.moving(item), direction, obstacles.tree(), node, ranking);
        }
        return obstacles.solid_count(item) != 1
                   ? ranking
                   : ranked_by_faces(moved(obstacles.solid(item, 0), -(mover.origin() + offset)), -direction,
                                     ClusterIndex::of(mover).tree, node, ranking);
    }

    [[nodiscard]] float limit() const { return limit_; }

    void visit(std::uint32_t mover, std::uint32_t obstacle) {
        const Solid moving = sweep_query_.moving(mover);
        for (std::size_t index = sweep_query_.obstacles.solid_count(obstacle);
             index-- > 0 && limit_ != stop_searching;) {
            if (const auto contact = sweep(moving, sweep_query_.direction, max_distance_,
                                           sweep_query_.obstacles.solid(obstacle, index))) {
                keep(*contact);
            }
        }
    }

    [[nodiscard]] const std::optional<Contact>& contact() const { return contact_; }

private:
    [[nodiscard]] Ranking ranked_by_faces(const Solid& solid, const Vec3& direction, const Tree& tree, const Node& node,
                                          Ranking ranking) const {
        if (solid.shape == Shape::block && solid.rotation.is_axis_aligned()) {
            return ranking;
        }
        const Convex convex(solid);
        const Mat3 axes = solid.rotation.matrix();
        Lanes latest(limit_);
        for (const Vec3& face : convex.face_axes()) {
            const Vec3 own_axis = glm::normalize(face);
            const Vec3 axis = axes * own_axis;
            const auto [low, high] = convex.project(own_axis);
            const double center = glm::dot(axis, solid.position);
            const Meeting meeting =
                meet_along(axis, center + low, center + high, glm::dot(axis, direction), tree, node);
            ranking.keys = max(ranking.keys, meeting.enter);
            latest = min(latest, meeting.exit);
        }
        return {ranking.keys, ranking.lanes & at_most(ranking.keys, latest)};
    }

    void keep(const Contact& contact) {
        contact_ = contact;
        // Pairs that already overlap touched before the start, so they stay within even a limit of zero.
        shorten_to(contact.distance, tie_);
        if (contact.overlapping) {
            limit_ = stop_searching;
        }
    }

    void shorten_to(double distance, double tie) {
        max_distance_ = distance;
        limit_ = float_above(std::min<double>(distance, Box::far_away) * rounding_allowance - tie);
    }

    std::array<Slabs, 2> slabs_;
    const SweepQuery& sweep_query_;
    double max_distance_ = 0;
    double tie_ = 0;
    float limit_ = 0;
    std::optional<Contact> contact_;
};

class AnyOverlap {
public:
    static constexpr bool is_best_first = false;

    explicit AnyOverlap(const SweepQuery& sweep_query) : sweep_query_(sweep_query) {}

    void aim(const Vec3& direction, const Bounds& origin) { slabs_ = slabs_by_role(direction, origin.grown(-shallow)); }

    /// A key is the distance at which two boxes part, negated: the overlap that lasts longest saves the most passes.
    [[nodiscard]] Ranking rank(Role role, const auto& box, const Node& node) const {
        const auto [enter, exit] = slabs_[role].meet(box, node);
        const Lanes keys = Lanes(0) - exit;
        return {keys, at_most(max(enter, keys), Lanes(0))};
    }

    /// Once it has an overlap, it spares a few more tests for one that lasts far longer.
    [[nodiscard]] float limit() const {
        constexpr double worth_finding = 4;
        return spare_visits_ > 0 ? static_cast<float>(-worth_finding * distance_.value_or(0)) : stop_searching;
    }

    void visit(std::uint32_t mover, std::uint32_t obstacle) {
        const Solid moving = sweep_query_.moving(mover);
        for (std::size_t index = sweep_query_.obstacles.solid_count(obstacle); index-- > 0;) {
            const Solid solid = sweep_query_.obstacles.solid(obstacle, index);
            distance_ = std::max(distance_, distance_to_leave(moving, sweep_query_.direction, solid));
        }
        spare_visits_ -= distance_ ? 1 : 0;
    }

    [[nodiscard]] const std::optional<double>& distance() const { return distance_; }

private:
    std::array<Slabs, 2> slabs_;
    const SweepQuery& sweep_query_;
    std::optional<double> distance_;
    int spare_visits_ = 8;
};

class FilteredOverlap {
public:
    static constexpr bool is_best_first = false;

    FilteredOverlap(const SweepQuery& sweep_query, const OverlapFilter& counts, WorkMeter& meter)
        : sweep_query_(sweep_query), counts_(counts), meter_(meter) {}

    void aim(const Vec3& direction, const Bounds& origin) { slabs_ = slabs_by_role(direction, origin.grown(-shallow)); }

    [[nodiscard]] Ranking rank(Role role, const auto& box, const Node& node) const {
        const auto [enter, exit] = slabs_[role].meet(box, node);
        return {Lanes(0), meter_.spend(1) ? at_most(max(enter, Lanes(0) - exit), Lanes(0)) : 0};
    }

    [[nodiscard]] float limit() const { return is_found_ || meter_.is_exhausted() ? stop_searching : 0; }

    void visit(std::uint32_t mover, std::uint32_t obstacle) {
        const Solid moving = sweep_query_.moving(mover);
        for (std::size_t index = sweep_query_.obstacles.solid_count(obstacle); index-- > 0 && !is_found_;) {
            is_found_ =
                overlaps(moving, sweep_query_.obstacles.solid(obstacle, index), meter_) && counts_(mover, obstacle);
        }
    }

    [[nodiscard]] bool is_found() const { return is_found_; }

private:
    std::array<Slabs, 2> slabs_;
    const SweepQuery& sweep_query_;
    const OverlapFilter& counts_;
    WorkMeter& meter_;
    bool is_found_ = false;
};

template <class Query>
void ask(Query& query, const SweepQuery& sweep_query, const Hidden& hidden) {
    // A usual search tests a handful of pairs. This many means turned solids lying snugly against each other.
    constexpr std::size_t patience = 128;
    const auto& [tree, frames] = ClusterIndex::of(sweep_query.mover);
    const Vec3 origin = sweep_query.mover.origin() + sweep_query.offset;
    query.aim(sweep_query.direction, padded_origin(tree, origin));
    if (TreePairSearch(tree, sweep_query.obstacles.tree(), hidden, query).run(frames.empty() ? SIZE_MAX : patience)) {
        return;
    }
    for (const FrameTree& frame : frames) {
        if (query.limit() != stop_searching) {
            query.aim(sweep_query.direction * frame.axes, padded_origin(frame.tree, Vec3{0}));
            FrameSearch(frame, origin, sweep_query.obstacles, hidden, query).run();
        }
    }
}

}  // namespace

std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction, double max_distance,
                             const SolidIndex& index, const Hidden& hidden) {
    const SweepQuery sweep_query{mover, offset, direction, index};
    FirstContact query(sweep_query, max_distance);
    ask(query, sweep_query, hidden);
    return query.contact();
}

std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                        const SolidIndex& index, const Hidden& hidden) {
    const SweepQuery sweep_query{mover, offset, direction, index};
    AnyOverlap query(sweep_query);
    ask(query, sweep_query, hidden);
    return query.distance();
}

bool any_overlap(const Cluster& mover, const Vec3& offset, const SolidIndex& index, const Hidden& hidden,
                 const OverlapFilter& counts, WorkMeter& meter) {
    const SweepQuery sweep_query{mover, offset, up, index};
    FilteredOverlap query(sweep_query, counts, meter);
    ask(query, sweep_query, hidden);
    return query.is_found();
}

}  // namespace trowel
