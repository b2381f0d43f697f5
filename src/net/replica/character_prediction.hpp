#pragma once

#include "net/protocol/messages.hpp"

#include <deque>

namespace trowel {

/// A page's own character: as the room last had it, with the inputs that the room has yet to take on top.
class CharacterPrediction {
public:
    /// For a new connection, and what may be a new game.
    void begin(const Game& game);
    void walk(const World& world, const MoveInput& input, double seconds);
    void hear(const World& world, const wire::MotionSnapshot& snapshot);
    /// Sends the inputs that have not been.
    void send_changes(ReplicaHost& host);

    [[nodiscard]] const std::optional<CharacterState>& state() const { return state_; }
    [[nodiscard]] bool is_still() const;
    [[nodiscard]] std::optional<Vec3> drawn_feet() const;

private:
    void take_tick(const World& world, const MoveInput& input);

    std::optional<Walker> walker_;
    double height_ = 0;
    std::optional<CharacterState> state_;
    std::deque<MoveInput> untaken_;
    std::uint32_t taken_ = 0;
    std::vector<MoveInput> unsent_;
    bool owes_jump_ = false;  ///< One that was asked for between ticks.

    // For drawing.
    double spare_seconds_ = 0;  ///< Since the last tick.
    Vec3 last_step_{0};
    Vec3 lag_{0};  ///< What is left of the room's corrections, and of steps up and down.
};

}  // namespace trowel
