#pragma once

#include <trowel/rules/activity.hpp>
#include <trowel/rules/game.hpp>

namespace trowel {

/// What a material does to a loose part.
struct Substance {
    double density = 1;     ///< Relative to water, whose density is 1.
    double friction = 0;    ///< The friction between two things is the geometric mean of their values.
    double elasticity = 0;  ///< The share of speed that a bounce keeps. Two things use the mean of their values.
};

[[nodiscard]] Substance substance_of(Material material);

/// Simulates loose parts with Jolt, which is given only what is near those that are awake. It is for one world, and
/// goes in `RoomOptions::activities`.
class Physics final : public Activity {
public:
    struct Load {
        std::size_t awake = 0;    ///< How many parts are awake; no more than the game's `max_awake`.
        std::size_t waiting = 0;  ///< How many parts are waiting for their turn to fall.
        std::size_t bodies = 0;   ///< How many bodies Jolt has in all.
    };

    /// Helper threads share the ticks in which many parts are awake. The result is the same with any number. Throws
    /// `std::invalid_argument` if the game has a flaw.
    explicit Physics(const Game& game, unsigned helper_threads = 0);
    ~Physics() override;
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;

    /// Takes the room's rules. A loose part does not push a part that these rules forbid its builder to move.
    void attach(const Rules& rules) override;
    void notice(const World& world, const Changes& changes) override;
    /// Gives a `Settle` four times a second, if any part has come to rest or left the world.
    [[nodiscard]] std::optional<Command> step(const World& world) override;
    void show(MotionState& motion_state) const override;

    [[nodiscard]] Load load() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace trowel
