#pragma once

#include <trowel/rules/history.hpp>

#include <map>

namespace trowel {

/// Every player's history, within one limit on memory, and with a way back to how they were at the last save.
class Histories {
public:
    explicit Histories(std::size_t most_bytes = std::size_t{512} << 20U) : most_bytes_(most_bytes) {}

    [[nodiscard]] const History& of(PlayerId player) const;
    [[nodiscard]] Result<Outcome> execute(const Rules& rules, World& world, PlayerId player, const Command& command,
                                          WorkMeter& meter);

    /// What has been done so far is saved. If the limit is past, the largest histories lose their furthest steps.
    void keep();
    /// Back to as they were when last kept.
    void take_back();

private:
    std::map<PlayerId, History> histories_;
    std::map<PlayerId, History> as_kept_;  ///< Of those who have done something since.
    History empty_;
    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
};

}  // namespace trowel
