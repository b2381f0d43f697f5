#pragma once

#include "geometry/tree_search.hpp"

namespace trowel {

/// Which of two trees. It is an index, since which is opened next is a coin's toss that a branch would mispredict.
using Role = unsigned;
inline constexpr Role mover_role = 0;
inline constexpr Role obstacle_role = 1;

/// Descends a mover's tree and an obstacles' tree together, always opening the larger box of a pair.
/// The query has `rank(role_of_box, box, node_of_other_tree)`, `limit()`, `visit(mover_item, obstacle_item)` and
/// `is_best_first`. If it is, it also has `tightened(role_of_item, item, node_of_other_tree, ranking)`.
template <class Query>
class TreePairSearch {
public:
    TreePairSearch(const Tree& movers, const Tree& obstacles, const Hidden& hidden, Query& query)
        : trees_{&movers, &obstacles}, hidden_(hidden), query_(query) {}

    /// False if it has given up, after visiting that many pairs.
    [[nodiscard]] bool run(std::size_t most_visits) {
        most_visits_ = most_visits;
        const Step tops{&trees_[obstacle_role]->node(0), 0, 0, {&trees_[mover_role]->node(0), 0, mover_role}};
        Query::is_best_first ? search_best_first(tops) : search_depth_first(tops);
        return visits_ < most_visits_;
    }

private:
    /// The half of a pair that was not opened.
    struct Partner {
        const Node* node;
        unsigned lane;
        Role role;
    };

    static constexpr std::size_t usual_visits = 2;
    static constexpr unsigned bulk_of_doubling = 128;

    using Step = FrontierStep<Partner>;

    void search_depth_first(Step step) {
        DepthFirstFrontier<Partner> frontier;
        do {
            take(step, frontier);
        } while (visits_ < most_visits_ && frontier.advance(query_.limit(), step));
    }

    void search_best_first(Step next) {
        constexpr std::size_t few_nodes = 12;
        BestFirstFrontier<Partner> frontier;
        next.key = stop_searching;
        for (bool more = true; more && visits_ < most_visits_; more = more || frontier.advance(next)) {
            // Choosing a step and taking one are each a long chain of latencies. With the choice made a step ahead,
            // the processor works on both at once. That wastes steps while there are few to choose from.
            const Step step = next;
            more = frontier.size() > few_nodes && frontier.advance(next);
            if (const float limit = query_.limit(); step.key <= limit) {
                frontier.is_full() ? search_depth_first(step) : take(step, frontier);
                if (query_.limit() != limit) {
                    frontier.drop_beyond(query_.limit());
                }
            }
        }
    }

    void take(const Step& step, auto& frontier) {
        const std::array<Partner, 2> pair{step.context, {step.node, step.lane, 1 - step.context.role}};
        const auto bulk_of = [&](std::size_t half) -> unsigned { return pair[half].node->bulk[pair[half].lane]; };
        const auto child_of = [&](std::size_t half) { return pair[half].node->children[pair[half].lane]; };
        if ((bulk_of(0) | bulk_of(1)) < Node::bulk_of_node) {
            ++visits_;
            query_.visit(child_of(pair[0].role), child_of(pair[1].role));
            return;
        }
        // Of two alike, the obstacle is opened. Which overlap is found first goes by that, and so do a rise's last
        // bits.
        const std::size_t opened = bulk_of(0) + pair[0].role > bulk_of(1) ? 0 : 1;
        const Partner& kept = pair[1 - opened];
        const Role role = pair[opened].role;
        const std::uint32_t child = child_of(opened);
        const Node& node = trees_[role]->node(child);
        Ranking ranking = query_.rank(kept.role, OneBox{*kept.node, kept.lane}, node);
        // Only obstacles are hidden, and their role is 1.
        ranking.lanes &= node.used & ~(role * hidden_.lanes_of(role * child));
        if constexpr (Query::is_best_first) {
            // Most searches end with their first few visits, and would only be slowed.
            if (visits_ >= usual_visits && ranking.lanes != 0 &&
                (bulk_of(1 - opened) ^ Node::bulk_of_node) > bulk_of(opened) + bulk_of_doubling) {
                ranking = query_.tightened(kept.role, child_of(1 - opened), node, ranking);
            }
        }
        frontier.push(node, ranking, kept);
    }

    std::array<const Tree*, 2> trees_;
    const Hidden& hidden_;
    Query& query_;
    std::size_t visits_ = 0;
    std::size_t most_visits_ = 0;
};

}  // namespace trowel
