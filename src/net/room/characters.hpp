#pragma once

#include <trowel/rules/game.hpp>

#include <set>

namespace trowel {

/// Walks the players' characters by the strides that their pages send. A page never says where it is, so it can go
/// nowhere that walking would not take it, and no faster.
class Characters {
public:
    /// With `walks` false, characters stand wherever the game places them.
    Characters(World& world, const Game& game, bool walks);

    /// For the game. The character then stays, with a page or without.
    void place(PlayerId player, const std::optional<Vec3>& feet);

    /// One of the player's pages has entered.
    void welcome(PlayerId player);
    /// As `wire::Appear`.
    void appear(PlayerId player, const std::optional<Vec3>& feet);
    /// Strides that come faster than time passes are dropped.
    void walk(PlayerId player, std::span<const Stride> strides);

    /// Goes on with those whose pages have fallen silent, so that nobody hangs in the air.
    void pass(double seconds);
    /// The others leave, and come back where they left.
    void keep_only(const std::set<PlayerId>& players);

    [[nodiscard]] std::optional<Gait> gait_of(PlayerId player) const;

private:
    struct Character {
        Gait gait;
        double ticks_due = 0;  ///< That have passed, and that its page has not yet used.
        bool has_walked = false;
        bool is_games = false;
    };

    [[nodiscard]] Gait at_spawn(PlayerId player) const;
    void put(PlayerId player, const Gait& gait);
    void remove(PlayerId player);
    void step(PlayerId player, const Stride& stride);

    World& world_;
    const Game& game_;
    bool walks_;
    Walker walker_;
    double void_height_;
    std::map<PlayerId, Character> characters_;
    std::map<PlayerId, Vec3> left_at_;
};

}  // namespace trowel
