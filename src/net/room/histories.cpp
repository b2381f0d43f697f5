#include "net/room/histories.hpp"

#include <algorithm>
#include <utility>

namespace trowel {

const History& Histories::of(PlayerId player) const {
    const auto found = histories_.find(player);
    return found != histories_.end() ? found->second : empty_;
}

Result<Outcome> Histories::execute(const Rules& rules, World& world, PlayerId player, const Command& command,
                                   WorkMeter& meter) {
    History& history = histories_[player];
    // Only a held world has saves to fail, and a match is spared the copy.
    if (rules.held) {
        as_kept_.try_emplace(player, history);
    }
    bytes_ -= history.bytes();
    Result<Outcome> outcome = history.execute(rules, world, player, command, meter);
    bytes_ += history.bytes();
    return outcome;
}

void Histories::keep() {
    as_kept_.clear();
    while (bytes_ > most_bytes_) {
        History& largest =
            std::ranges::max_element(histories_, {}, [](const auto& entry) { return entry.second.bytes(); })->second;
        bytes_ -= largest.bytes();
        largest.forget_furthest();
        bytes_ += largest.bytes();
    }
}

void Histories::take_back() {
    for (auto& [player, history] : std::exchange(as_kept_, {})) {
        bytes_ += history.bytes() - histories_[player].bytes();
        histories_[player] = std::move(history);
    }
}

}  // namespace trowel
