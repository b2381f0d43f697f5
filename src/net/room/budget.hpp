#pragma once

#include "base/token_bucket.hpp"

#include <trowel/rules/game.hpp>
#include <trowel/world/player.hpp>

#include <map>

namespace trowel {

/// Each player's budgets, which all their pages share, and which a new connection does not refill.
class Budgets {
public:
    struct OfPlayer {
        Budget commands;
        Budget objects;
        /// A message costs one, and more if it is much to decode. No page of ours comes near.
        Budget chatter{1000};
        Budget welcomes{4};
        Budget shown_bytes{32'000};  ///< Of what they hold, which is copied to everybody near.
    };

    explicit Budgets(const NetworkRules& rules)
        : fresh_{Budget(rules.commands_per_second), Budget(rules.objects_per_second)} {}

    [[nodiscard]] OfPlayer& of(PlayerId player) { return players_.try_emplace(player, fresh_).first->second; }
    /// Anybody can be any number of visitors, so they all have one between them.
    [[nodiscard]] Budget& objects_of(PlayerId player, Role role) {
        return of(role == Role::visitor ? PlayerId::none : player).objects;
    }

private:
    OfPlayer fresh_;
    std::map<PlayerId, OfPlayer> players_;
};

}  // namespace trowel
