#pragma once

#include "net/room/interest.hpp"
#include "world/support_table.hpp"

#include <map>

namespace trowel {

/// Sends a page the support of the pieces at the edge of what it holds. Those may be held up by pieces that it lacks,
/// and from their values it works out all the rest as the room does.
class BoundaryStream {
public:
    BoundaryStream(const World& world, const Interest& interest) : world_(world), interest_(interest) {}

    /// To be called whenever a piece is reviewed for the page. `is_sent` says whether the piece itself is written.
    void review(ObjectId id, bool is_held, bool is_sent);
    /// What the reviews call for, and what has changed in the world since the last call.
    [[nodiscard]] std::vector<BoundaryValue> take_values();

    /// How near to the edge of the page's interest a piece must be to touch one that is beyond it.
    [[nodiscard]] double margin() const { return margin_; }

private:
    [[nodiscard]] static double margin_for(const World& world);
    void refresh(std::map<ObjectId, int>::value_type& entry);

    const World& world_;
    const Interest& interest_;
    double margin_ = margin_for(world_);
    std::map<ObjectId, int> sent_;  ///< Every piece at the edge, even one whose value is 0.
    std::vector<BoundaryValue> due_;
    std::uint64_t revision_ = 0;
};

}  // namespace trowel
