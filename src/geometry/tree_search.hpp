#pragma once

#include "geometry/box_lanes.hpp"
#include "geometry/frontier.hpp"

// Searches that take the lanes with the least keys first, and drop those that a query's finite `limit()` has overtaken.
namespace trowel {

/// A limit below every key.
inline constexpr float stop_searching = -std::numeric_limits<float>::infinity();

/// Searches one tree, or all below one of its nodes, depth first. The query has `rank(node_index, node, key)`,
/// `limit()` and `visit(item)`.
template <class Query>
void search(const Tree& tree, const Hidden& hidden, Query& query, std::uint32_t start = 0) {
    struct Nothing {};
    DepthFirstFrontier<Nothing> frontier;
    const auto open = [&](std::uint32_t index, float key) {
        const Node& node = tree.node(index);
        const auto [keys, lanes] = query.rank(index, node, key);
        frontier.push(node, {keys, lanes & node.used & ~hidden.lanes_of(index)}, {});
    };
    open(start, 0);
    for (FrontierStep<Nothing> next{}; frontier.advance(query.limit(), next);) {
        const std::uint32_t child = next.node->children[next.lane];
        if (next.node->holds_item(next.lane)) {
            query.visit(child);
        } else {
            open(child, next.key);
        }
    }
}

/// Calls `visit(item)` on every item that `lanes_of(node_index, node)` leads to, in no useful order, until that answers
/// false. It then answers false too.
template <class LanesOf, class Visit>
bool search_unordered(const Tree& tree, LanesOf lanes_of, Visit visit) {
    std::array<std::uint32_t, std::size_t{Tree::max_height} * lane_count> pending;
    pending[0] = tree.node(0).children[0];
    for (std::size_t count = 1; count > 0;) {
        const std::uint32_t index = pending[--count];
        const Node& node = tree.node(index);
        const unsigned chosen = lanes_of(index, node) & node.used;
        for (unsigned lanes = chosen & ~unsigned{node.items}; lanes != 0; lanes &= lanes - 1) {
            pending[count++] = node.children[first_lane(lanes)];
        }
        for (unsigned lanes = chosen & node.items; lanes != 0; lanes &= lanes - 1) {
            if (!visit(node.children[first_lane(lanes)])) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace trowel
