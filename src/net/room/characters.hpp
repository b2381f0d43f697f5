#pragma once

#include "geometry/work_meter.hpp"

#include <trowel/rules/game.hpp>
#include <trowel/world/store.hpp>

#include <set>

namespace trowel {

/// Walks the players' characters by the inputs that their pages send. A page never says where it is, so it can go
/// nowhere that walking would not take it, and no faster.
class Characters {
public:
    /// With `walks` false, characters stand wherever the game places them. With no `saved`, there is no store for them.
    Characters(World& world, const Game& game, bool walks, const std::optional<CharacterPositions>& saved);

    /// For the game. The character then stays, with a page or without.
    void place(PlayerId player, const std::optional<Vec3>& feet);

    /// The game that this was made with has changed.
    void follow_game();

    /// The player now asks from a page, until `keep_only` leaves them out.
    void note_connection(PlayerId player);
    /// One of the player's pages has entered.
    void welcome(PlayerId player);
    /// As `wire::Appear`.
    void appear(PlayerId player, const std::optional<Vec3>& feet);
    /// Inputs that come faster than time passes are dropped.
    void walk(PlayerId player, std::span<const MoveInput> inputs);

    /// Goes on with those whose pages have fallen silent, so that nobody hangs in the air.
    void pass(double seconds);
    /// The others leave, and come back where they left.
    void keep_only(const std::set<PlayerId>& players);

    [[nodiscard]] std::optional<CharacterState> state_of(PlayerId player) const;

    /// Only where there is a reach, since elsewhere a page may put its character back wherever it likes.
    [[nodiscard]] bool has_unsaved() const { return !unsaved_.empty(); }
    [[nodiscard]] CharacterPositions take_unsaved();
    /// For when saving them has failed.
    void mark_unsaved(const CharacterPositions& positions);

private:
    struct Character {
        CharacterState state;
        double ticks_due = 0;  ///< That have passed, and that its page has not yet used.
        bool has_walked = false;
        bool is_games = false;
    };

    [[nodiscard]] CharacterState at_spawn(PlayerId player);
    [[nodiscard]] CharacterState stand_at(PlayerId player, const Vec3& feet);
    [[nodiscard]] bool has_spent_share(PlayerId player) const;
    [[nodiscard]] WorkMeter meter_for(PlayerId player, std::uint64_t steps) const;
    void charge(PlayerId player, const WorkMeter& meter);
    void repay_debts(double seconds);
    void move(PlayerId player, const CharacterState& state);
    void put(PlayerId player, const CharacterState& state);
    void remove(PlayerId player);
    void step(PlayerId player, const MoveInput& input);

    World& world_;
    const Game& game_;
    bool walks_;
    bool has_store_;
    bool saves_positions_;
    Walker walker_;
    double void_height_;
    std::map<PlayerId, Character> characters_;
    std::map<PlayerId, Vec3> left_at_;
    std::set<PlayerId> unsaved_;
    /// In steps of work: what players have lately spent on inputs that are costlier than usual. Those who are listed
    /// share the allowance equally, so that one of them cannot stop the others from walking.
    std::map<PlayerId, double> debts_;
};

}  // namespace trowel
