#pragma once

#include "base/token_bucket.hpp"

#include <trowel/rules/game.hpp>
#include <trowel/world/player.hpp>

#include <map>

namespace trowel {

/// Each player's rate limits, which all their pages share, and which a new connection does not refill.
class RateLimits {
public:
    struct OfPlayer {
        TokenBucket commands;
        TokenBucket objects;
        /// A message costs one, and more if it is much to decode. No page of ours comes near.
        TokenBucket messages{1000};
        TokenBucket welcomes{4};
        TokenBucket shown_bytes{32'000};  ///< Of what they hold, which is copied to everybody near.
    };

    explicit RateLimits(const NetworkRules& rules)
        : fresh_{TokenBucket(rules.commands_per_second), TokenBucket(rules.objects_per_second)} {}

    [[nodiscard]] OfPlayer& of(PlayerId player) { return players_.try_emplace(player, fresh_).first->second; }
    /// Anybody can be any number of visitors, so they all have one between them.
    [[nodiscard]] TokenBucket& objects_of(PlayerId player, Role role) {
        return of(role == Role::visitor ? PlayerId::none : player).objects;
    }

private:
    OfPlayer fresh_;
    std::map<PlayerId, OfPlayer> players_;
};

}  // namespace trowel
