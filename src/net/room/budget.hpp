#pragma once

#include <trowel/rules/game.hpp>
#include <trowel/world/player.hpp>

#include <algorithm>
#include <map>

namespace trowel {

/// Refills at a steady rate, up to five seconds' worth. It may be overdrawn, so that no single cost is too large.
class Budget {
public:
    explicit Budget(double per_second) : per_second_(per_second), left_(per_second * seconds_saved) {}

    [[nodiscard]] bool has_any(double now) {
        left_ = std::min(left_ + (now - last_.value_or(now)) * per_second_, per_second_ * seconds_saved);
        last_ = now;
        return left_ >= 1;
    }

    void spend(std::size_t amount) { left_ -= static_cast<double>(amount); }

    /// False, and nothing is spent, if nothing was left.
    [[nodiscard]] bool try_spend(std::size_t amount, double now) {
        const bool can = has_any(now);
        spend(can ? amount : 0);
        return can;
    }

private:
    static constexpr double seconds_saved = 5;

    double per_second_;
    double left_;
    std::optional<double> last_;
};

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
