#pragma once

#include "geometry/tree_search.hpp"

namespace trowel {

/// Which of two trees. It is an index, since which is opened next is a coin's toss that a branch would mispredict.
using Role = unsigned;
inline constexpr Role mover_role = 0;
inline constexpr Role obstacle_role = 1;

/// Descends a mover's tree and an obstacles' tree together, always opening the larger box of a pair.
/// The query has `rank(role_of_box, box, node_of_other_tree)`, `limit()`, `visit(mover_item, obstacle_item)` and its
/// frontier's `breadth`.
template <class Query>
class TreePairSearch {
public:
    TreePairSearch(const Tree& movers, const Tree& obstacles, const Hidden& hidden, Query& query)
        : trees_{&movers, &obstacles}, hidden_(hidden), query_(query) {}

    /// False if it has given up, after visiting that many pairs.
    [[nodiscard]] bool run(std::size_t most_visits) {
        Step next{Tree::top, stop_searching, {Tree::top, mover_role}};
        bool more = true;
        while (more && visits_ < most_visits) {
            // Choosing a step and taking one are each a long chain of latencies. With the choice made a step ahead,
            // the processor works on both at once.
            const Step step = next;
            more = frontier_.has_room() && frontier_.advance(query_.limit(), next);
            if (step.key <= query_.limit()) {
                take(step);
            }
            more = more || frontier_.advance(query_.limit(), next);
        }
        return !more;
    }

private:
    /// The half of a pair that was not opened.
    struct Partner {
        Place place;
        Role role;
    };

    using Step = Frontier<Partner, Query::breadth>::Step;

    void take(const Step& step) {
        std::array<Place, 2> pair{step.place, step.place};
        pair[step.context.role] = step.context.place;
        const auto box_of = [&](Role role) { return OneBox{trees_[role]->node(pair[role].node()), pair[role].lane()}; };
        const unsigned mover_bulk = box_of(mover_role).bulk();
        const unsigned obstacle_bulk = box_of(obstacle_role).bulk();
        if (mover_bulk + obstacle_bulk == 0) {
            ++visits_;
            query_.visit(box_of(mover_role).child(), box_of(obstacle_role).child());
            return;
        }
        const Role opened = mover_bulk > obstacle_bulk ? mover_role : obstacle_role;
        const Role kept = 1 - opened;
        const std::uint32_t child = box_of(opened).child();
        const Node& node = trees_[opened]->node(child);
        // Only obstacles are hidden, and their role is 1.
        const unsigned visible = node.used & ~(opened * hidden_.lanes_of(opened * child));
        frontier_.push(child, query_.rank(kept, box_of(kept), node), visible, {pair[kept], kept});
    }

    std::array<const Tree*, 2> trees_;
    const Hidden& hidden_;
    Query& query_;
    std::size_t visits_ = 0;
    Frontier<Partner, Query::breadth> frontier_;
};

}  // namespace trowel
