#pragma once

#include "geometry/lanes.hpp"
#include "geometry/tree.hpp"

// Depth-first searches that take the lane with the least key first, and drop what a query's `limit()` has overtaken.
namespace trowel {

/// A query's verdict on the eight lanes of a node.
struct Ranking {
    Lanes keys;
    unsigned lanes;  ///< One bit for each lane worth a look.
};

/// A limit below every key.
inline constexpr float stop_searching = -std::numeric_limits<float>::infinity();

/// Candidates waiting for a look. Each group of siblings is sorted, least key on top.
template <class Candidate>
class SearchStack {
public:
    /// `candidate_for(lane, key)` makes the candidate for each ranked lane.
    template <class Make>
    void push(const Ranking& ranking, unsigned visible, Make candidate_for) {
        Node::Row keys;
        ranking.keys.store(keys);
        const std::size_t first = size_;
        for (unsigned lanes = ranking.lanes & visible; lanes != 0; lanes &= lanes - 1) {
            const unsigned lane = first_lane(lanes);
            std::size_t index = size_++;
            for (; index > first && candidates_[index - 1].key < keys[lane]; --index) {
                candidates_[index] = candidates_[index - 1];
            }
            candidates_[index] = candidate_for(lane, keys[lane]);
        }
    }

    /// Takes the next candidate within the limit; false if there is none.
    bool pop(float limit, Candidate& next) {
        while (size_ > 0) {
            next = candidates_[--size_];
            if (next.key <= limit) {
                return true;
            }
        }
        return false;
    }

private:
    std::array<Candidate, std::size_t{2} * Tree::max_height * lane_count> candidates_;
    std::size_t size_ = 0;
};

/// Searches one tree. The query has `rank(node_index, node, key)`, `limit()` and `visit(item)`.
template <class Query>
void search(const Tree& tree, const Hidden& hidden, Query& query) {
    struct Candidate {
        float key;
        Place place;
    };
    SearchStack<Candidate> stack;
    const auto open = [&](std::uint32_t index, float key) {
        const Node& node = tree.node(index);
        stack.push(query.rank(index, node, key), node.used & ~hidden.lanes_of(index),
                   [&](unsigned lane, float lane_key) { return Candidate{lane_key, {index, lane}}; });
    };
    open(0, 0);
    for (Candidate next{}; stack.pop(query.limit(), next);) {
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
/// The query has `rank_obstacles(mover_box, node)`, `rank_movers(node, obstacle_box)`, `limit()` and
/// `visit(mover_item, obstacle_item)`.
template <class Query>
void search_pairs(const Tree& movers, const Tree& obstacles, const Hidden& hidden, Query& query) {
    struct Candidate {
        float key;
        Place mover;
        Place obstacle;
    };
    SearchStack<Candidate> stack;
    const auto open_obstacle = [&](Place mover, const Box& mover_box, std::uint32_t index) {
        const Node& node = obstacles.node(index);
        stack.push(query.rank_obstacles(mover_box, node), node.used & ~hidden.lanes_of(index),
                   [&](unsigned lane, float key) { return Candidate{key, mover, {index, lane}}; });
    };
    const auto open_mover = [&](std::uint32_t index, Place obstacle, const Box& obstacle_box) {
        const Node& node = movers.node(index);
        stack.push(query.rank_movers(node, obstacle_box), node.used,
                   [&](unsigned lane, float key) { return Candidate{key, {index, lane}, obstacle}; });
    };
    open_obstacle(Tree::top, movers.box(Tree::top), 0);
    for (Candidate next{}; stack.pop(query.limit(), next);) {
        const Tree::Entry mover = movers.entry_at(next.mover);
        const Tree::Entry obstacle = obstacles.entry_at(next.obstacle);
        if (mover.is_item && obstacle.is_item) {
            query.visit(mover.child, obstacle.child);
        } else if (mover.is_item || (!obstacle.is_item && obstacle.box.area() >= mover.box.area())) {
            open_obstacle(next.mover, mover.box, obstacle.child);
        } else {
            open_mover(mover.child, next.obstacle, obstacle.box);
        }
    }
}

}  // namespace trowel
