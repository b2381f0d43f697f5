#pragma once

#include "geometry/box_lanes.hpp"
#include "geometry/frontier.hpp"

// Searches that take the lanes with the least keys first, and drop those that a query's finite `limit()` has overtaken.
namespace trowel {

/// A limit below every key.
inline constexpr float stop_searching = -std::numeric_limits<float>::infinity();

/// A world's tree is larger than a processor's nearer caches, and waiting for its nodes is a sixth of a sweep.
inline void prefetch_children([[maybe_unused]] const Tree& tree, [[maybe_unused]] const Node& node,
                              [[maybe_unused]] unsigned lanes) {
#ifdef __GNUC__
    for (lanes &= ~unsigned{node.items}; lanes != 0; lanes &= lanes - 1) {
        const Node& child = tree.node(node.children[first_lane(lanes)]);
        __builtin_prefetch(child.sides.data());
        __builtin_prefetch(&child.sides[2]);
        __builtin_prefetch(&child.sides[4]);
        __builtin_prefetch(&child.children);
    }
#endif
}

/// Searches one tree, depth first. The query has `rank(node_index, node, key)`, `limit()` and `visit(item)`.
template <class Query>
void search(const Tree& tree, const Hidden& hidden, Query& query) {
    struct Nothing {};
    Frontier<Nothing, 0> frontier;
    const auto open = [&](std::uint32_t index, float key) {
        const Node& node = tree.node(index);
        frontier.push(index, query.rank(index, node, key), node.used & ~hidden.lanes_of(index), {});
    };
    open(0, 0);
    for (typename decltype(frontier)::Step next{}; frontier.advance(query.limit(), next);) {
        const Node& node = tree.node(next.place.node());
        const std::uint32_t child = node.children[next.place.lane()];
        if (node.holds_item(next.place.lane())) {
            query.visit(child);
        } else {
            open(child, next.key);
        }
    }
}

/// Descends a mover's tree and an obstacles' tree together, always opening the larger box of a pair.
/// The query has `rank(mover_boxes, obstacle_boxes)`, `limit()`, `visit(mover_item, obstacle_item)` and its frontier's
/// `breadth`.
template <class Query>
void search_pairs(const Tree& movers, const Tree& obstacles, const Hidden& hidden, Query& query) {
    /// The half of a pair that was not opened.
    struct Partner {
        Place place;
        bool is_mover;
    };
    Frontier<Partner, Query::breadth> frontier;
    typename decltype(frontier)::Step next{Tree::top, 0, {Tree::top, true}};
    do {
        const Place mover = next.context.is_mover ? next.context.place : next.place;
        const Place obstacle = next.context.is_mover ? next.place : next.context.place;
        const OneBox mover_box{movers.node(mover.node()), mover.lane()};
        const OneBox obstacle_box{obstacles.node(obstacle.node()), obstacle.lane()};
        const std::uint32_t mover_child = mover_box.node.children[mover.lane()];
        const std::uint32_t obstacle_child = obstacle_box.node.children[obstacle.lane()];
        if (mover_box.node.bulk[mover.lane()] > obstacle_box.node.bulk[obstacle.lane()]) {
            const Node& node = movers.node(mover_child);
            frontier.push(mover_child, query.rank(EachBox{node}, obstacle_box), node.used, {obstacle, false});
        } else if (!obstacle_box.node.holds_item(obstacle.lane())) {
            const Node& node = obstacles.node(obstacle_child);
            const unsigned visible = node.used & ~hidden.lanes_of(obstacle_child);
            const Ranking ranking = query.rank(mover_box, EachBox{node});
            frontier.push(obstacle_child, ranking, visible, {mover, true});
            prefetch_children(obstacles, node, ranking.lanes & visible);
        } else {
            query.visit(mover_child, obstacle_child);
        }
    } while (frontier.advance(query.limit(), next));
}

}  // namespace trowel
