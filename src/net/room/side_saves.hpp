#pragma once

#include "net/room/characters.hpp"

namespace trowel {

/// What a room saves besides its commands' changes: where characters are, the clock, and which game the world now
/// follows. It goes along with any commit. Characters that have moved get one of their own a few times a second, and
/// the clock once a second.
class SideSaves {
public:
    SideSaves(const World& world, Characters& characters, bool keeps_clock)
        : world_(world), characters_(characters), keeps_clock_(keeps_clock), saved_clock_(world.clock()) {}

    /// The world has been brought into line with another game, by these changes. Neither is saved before anything else
    /// is, so a world that is only looked at with the wrong game stays as it was.
    void note_game(GameRecord record, Changes changes);

    /// Whether it needs a commit, even with no command.
    [[nodiscard]] bool is_due(double now) const;
    /// Whether a commit of nothing but upkeep may be made now. None is while the game has yet to be saved.
    [[nodiscard]] bool has_room_for_upkeep(double now) const { return now >= due_at_ && !game_; }
    /// For a room that is shutting.
    void make_due() { due_at_ = clock_due_at_ = -unlimited; }
    /// For a room that is being stepped.
    void make_clock_due() { clock_due_at_ = -unlimited; }

    void add_to(Commit& commit, double now);
    /// Once the store has answered. It leaves the commit's changes as they were before `add_to`.
    void take_from(Commit& commit, bool is_saved, double now);

private:
    const World& world_;
    Characters& characters_;
    bool keeps_clock_;
    std::uint64_t saved_clock_;
    double clock_due_at_ = -unlimited;
    std::optional<GameRecord> game_;
    Changes changes_for_game_;
    double due_at_ = -unlimited;
};

}  // namespace trowel
