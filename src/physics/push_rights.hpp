#pragma once

#include "geometry/work_meter.hpp"

#include <trowel/rules/game.hpp>

namespace trowel {

/// On whose behalf a loose part moves.
struct Pusher {
    PlayerId builder = PlayerId::none;
    /// Whose part began the chain of blows that set this one moving; otherwise its builder again.
    PlayerId driver = PlayerId::none;

    bool operator==(const Pusher&) const = default;
};

/// Which loose parts may move which: one does not move another that its builder or its driver may not move by hand.
class PushRights {
public:
    explicit PushRights(Rules rules) : rules_(std::move(rules)) {}

    /// The work is added to the meter. Once that is exhausted, all that is not known yet is forbidden.
    [[nodiscard]] bool allow(const World& world, const Pusher& pusher, ObjectId pushed, WorkMeter& meter);
    /// For when the answers may have changed.
    void forget() { known_.clear(); }

private:
    [[nodiscard]] bool allow(const World& world, PlayerId player, ObjectId pushed, WorkMeter& meter);

    Rules rules_;
    std::map<std::pair<PlayerId, ObjectId>, bool> known_;
};

}  // namespace trowel
