#pragma once

#include "geometry/box_lanes.hpp"
#include "geometry/frontier.hpp"

// Searches that take the lanes with the least keys first, and drop those that a query's finite `limit()` has overtaken.
namespace trowel {

/// A limit below every key.
inline constexpr float stop_searching = -std::numeric_limits<float>::infinity();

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

}  // namespace trowel
