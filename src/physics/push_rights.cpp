#include "physics/push_rights.hpp"

#include "rules/access.hpp"

namespace trowel {

bool PushRights::allow(const World& world, const Pusher& pusher, ObjectId pushed, WorkMeter& meter) {
    return allow(world, pusher.builder, pushed, meter) && allow(world, pusher.driver, pushed, meter);
}

bool PushRights::allow(const World& world, PlayerId player, ObjectId pushed, WorkMeter& meter) {
    constexpr std::uint64_t steps_of_asking = 60;
    if (player == PlayerId::none) {
        return true;
    }
    if (const auto found = known_.find({player, pushed}); found != known_.end()) {
        return found->second;
    }
    const bool is_allowed = meter.spend(steps_of_asking) && may_move(rules_, world, player, pushed, meter);
    if (!meter.is_exhausted()) {
        known_.emplace(std::pair(player, pushed), is_allowed);
    }
    return is_allowed;
}

}  // namespace trowel
