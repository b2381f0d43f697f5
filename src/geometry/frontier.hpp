#pragma once

#include "geometry/lanes.hpp"
#include "geometry/tree.hpp"

#include <algorithm>

// The opened nodes that still have lanes waiting for a look, each with a `Context` of the search's own. Nothing here is
// ever sorted: the least key is picked with vector instructions when it is needed, and most lanes are overtaken by the
// search's limit before that.
namespace trowel {

/// A query's verdict on the eight lanes of a node.
struct Ranking {
    Lanes keys;
    unsigned lanes;  ///< One bit for each lane worth a look.
};

template <class Context>
struct FrontierStep {
    const Node* node;
    unsigned lane;
    float key;
    Context context;  ///< As given with the node.
};

/// Gives the least key of the newest node first, so it holds no more than one path down a pair of trees.
template <class Context>
class DepthFirstFrontier {
public:
    void push(const Node& node, const Ranking& ranking, const Context& context) {
        Waiting& added = waiting_[count_];
        ranking.keys.store(added.keys);
        added.node = &node;
        added.lanes = ranking.lanes;
        added.context = context;
        count_ += ranking.lanes != 0 ? 1 : 0;
    }

    /// Sets `step` to the next within the limit; false if there is none.
    bool advance(float limit, FrontierStep<Context>& step) {
        for (; count_ > 0; --count_) {
            Waiting& newest = waiting_[count_ - 1];
            const Lanes keys(newest.keys);
            if (const float key = least_of(only(keys, newest.lanes)); key <= limit) {
                step = {newest.node, first_lane(at_most(keys, Lanes(key)) & newest.lanes), key, newest.context};
                newest.lanes &= ~(1U << step.lane);
                count_ -= newest.lanes == 0 ? 1 : 0;
                return true;
            }
        }
        return false;
    }

private:
    struct alignas(32) Waiting {
        Node::Row keys;
        const Node* node;
        unsigned lanes;
        Context context;
    };

    std::array<Waiting, std::size_t{2} * Tree::max_height + 1> waiting_;
    std::size_t count_ = 0;
};

/// Gives the least key of all first, so that no lane is opened that the answer would have ruled out.
///
/// Each waiting lane has a ticket: its key, made positive, with its place here in the lowest bits. So the least ticket
/// names its lane, keys that differ only by rounding tie, and the newest node wins a tie, which reaches an answer.
template <class Context>
class BestFirstFrontier {
public:
    /// How many nodes it has been given.
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] bool is_full() const { return count_ == capacity; }

    /// The ranking's lanes are within the last limit that was given to `drop_beyond`.
    void push(const Node& node, const Ranking& ranking, const Context& context) {
        const std::size_t group = count_ / group_size;
        if (count_ % group_size == 0) {
            std::fill_n(&tickets_[count_], group_size, none());
            least_in_group_[group] = none();
        }
        const auto first_tag = static_cast<unsigned>((capacity - 1 - count_) * lane_count);
        const Lanes tickets = only(tagged(max(ranking.keys, Lanes(0)) + Lanes(1), tag_mask, first_tag), ranking.lanes);
        tickets_[count_] = tickets;
        least_in_group_[group] = min(least_in_group_[group], tickets);
        least_ = min(least_, tickets);
        ranking.keys.store(keys_[count_]);
        sources_[count_] = {&node, context};
        count_ += ranking.lanes != 0 ? 1 : 0;
    }

    /// Sets `step` to the next; false if there is none.
    bool advance(FrontierStep<Context>& step) {
        const float ticket = least_of(least_);
        if (ticket == INFINITY) {
            return false;
        }
        const unsigned tag = std::bit_cast<std::uint32_t>(ticket) & tag_mask;
        const std::size_t index = capacity - 1 - tag / lane_count;
        const unsigned lane = tag % lane_count;
        step = {sources_[index].node, lane, keys_[index][lane], sources_[index].context};
        tickets_[index] = only(tickets_[index], ~(1U << lane));
        find_least_in(index / group_size);
        find_least();
        return true;
    }

    void drop_beyond(float limit) {
        for (std::size_t index = 0; index < count_; ++index) {
            tickets_[index] = only(tickets_[index], at_most(Lanes(keys_[index]), Lanes(limit)));
        }
        for (std::size_t group = 0; group * group_size < count_; ++group) {
            find_least_in(group);
        }
        find_least();
    }

private:
    static constexpr std::size_t capacity = 256;
    static constexpr std::size_t group_size = 8;
    static constexpr unsigned tag_mask = capacity * lane_count - 1;

    struct Source {
        const Node* node;
        Context context;
    };

    static Lanes none() { return Lanes(INFINITY); }

    void find_least_in(std::size_t group) {
        const Lanes* rows = &tickets_[group * group_size];
        least_in_group_[group] =
            min(min(min(rows[0], rows[1]), min(rows[2], rows[3])), min(min(rows[4], rows[5]), min(rows[6], rows[7])));
    }

    void find_least() {
        Lanes least = none();
        for (std::size_t group = 0; group * group_size < count_; ++group) {
            least = min(least, least_in_group_[group]);
        }
        least_ = least;
    }

    // The least tickets are kept lane by lane, so that only `advance` has to look across the lanes.
    Lanes least_ = none();
    std::array<Lanes, capacity / group_size> least_in_group_;
    std::array<Lanes, capacity> tickets_;
    alignas(32) std::array<Node::Row, capacity> keys_;
    std::array<Source, capacity> sources_;
    std::size_t count_ = 0;
};

}  // namespace trowel
