#pragma once

#include "geometry/lanes.hpp"
#include "geometry/tree.hpp"

#include <algorithm>

namespace trowel {

/// A query's verdict on the eight lanes of a node.
struct Ranking {
    Lanes keys;
    unsigned lanes;  ///< One bit for each lane worth a look.
};

/// The opened nodes that still have lanes waiting for a look. Nothing here is ever sorted: the least key is picked with
/// vector instructions when it is needed, and most lanes are overtaken by the limit before that.
///
/// While at most `breadth` nodes wait, the least key of them all goes next, so no lane is opened that the answer would
/// have ruled out. With more, and among ties, the newest node goes first, which bounds the memory and reaches an
/// answer.
template <class Context, std::size_t breadth>
class Frontier {
public:
    struct Step {
        Place place;
        float key;
        Context context;  ///< As given with the lane's node.
    };

    Frontier() {
        for (Node::Row& row : tickets_) {
            row.fill(none);
        }
    }

    void push(std::uint32_t node, const Ranking& ranking, unsigned visible, const Context& context) {
        Waiting& added = waiting_[count_];
        ranking.keys.store(added.keys);
        added.node = node;
        added.context = context;
        keep(count_, ranking.keys, ranking.lanes & visible);
        count_ += added.lanes != 0 ? 1 : 0;
    }

    /// Whether a step may be held back while another is taken. Beyond `breadth` that would break the bound on memory.
    [[nodiscard]] bool has_room() const { return count_ < breadth; }

    /// Sets `step` to the next within the limit; false if there is none.
    bool advance(float limit, Step& step) {
        while (count_ > 0) {
            std::size_t index = count_ - 1;
            if (count_ <= breadth) {
                const float ticket = least_ticket();
                if (ticket > ticket_for(limit, 0)) {
                    return false;
                }
                index = index_mask - (std::bit_cast<std::uint32_t>(ticket) & index_mask);
            }
            if (waiting_[index].least_key <= limit) {
                step = take_from(index);
                return true;
            }
            keep(index, Lanes(none), 0);
            count_ -= index + 1 == count_ ? 1 : 0;
        }
        return false;
    }

private:
    struct alignas(32) Waiting {
        Node::Row keys;
        float least_key;
        unsigned lanes;
        std::uint32_t node;
        Context context;
    };

    static constexpr float none = std::numeric_limits<float>::infinity();
    static constexpr std::uint32_t index_mask = 0xFF;
    /// Beyond `breadth`, the nodes are one path down a pair of trees.
    static constexpr std::size_t capacity = breadth + std::size_t{2} * Tree::max_height + lane_count;
    static_assert(breadth % (std::size_t{4} * lane_count) == 0 && capacity <= index_mask);

    /// A node's least key, made positive, with its index in place of the lowest bits. So the least ticket names its
    /// node, keys that differ only by rounding tie, and the newest node wins a tie.
    static float ticket_for(float key, std::size_t index) {
        const auto bits = std::bit_cast<std::uint32_t>(std::clamp(key, 0.0F, Box::far_away * 2) + 1);
        return std::bit_cast<float>((bits | index_mask) - static_cast<std::uint32_t>(index));
    }

    void keep(std::size_t index, const Lanes& keys, unsigned lanes) {
        waiting_[index].lanes = lanes;
        waiting_[index].least_key = least_of(keys, lanes);
        if constexpr (breadth > 0) {
            tickets_[index / lane_count][index % lane_count] = ticket_for(waiting_[index].least_key, index);
        }
    }

    [[nodiscard]] float least_ticket() const {
        Lanes least(none);
        for (std::size_t row = 0; row * lane_count < breadth; row += 4) {
            least = min(least, min(min(Lanes(tickets_[row]), Lanes(tickets_[row + 1])),
                                   min(Lanes(tickets_[row + 2]), Lanes(tickets_[row + 3]))));
        }
        return least_of(least, all_lanes);
    }

    Step take_from(std::size_t index) {
        const Waiting& source = waiting_[index];
        const Lanes keys(source.keys);
        const unsigned lane = first_lane(at_most(keys, Lanes(source.least_key)) & source.lanes);
        const Step step{{source.node, lane}, source.least_key, source.context};
        keep(index, keys, source.lanes & ~(1U << lane));
        // An emptied node in the middle just stays, with no key, until those above it have gone.
        count_ -= static_cast<std::size_t>(source.lanes == 0) & static_cast<std::size_t>(index + 1 == count_);
        return step;
    }

    std::array<Waiting, capacity> waiting_;
    alignas(32) std::array<Node::Row, (breadth > 0 ? capacity / lane_count : 0)> tickets_;
    std::size_t count_ = 0;
};

}  // namespace trowel
