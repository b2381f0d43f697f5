#pragma once

#include <trowel/rules/activity.hpp>
#include <trowel/rules/game.hpp>

namespace trowel {

/// What a material does to a loose part.
struct Substance {
    double density = 1;     ///< That of water is 1.
    double friction = 0;    ///< Between two things it is the geometric mean of theirs.
    double elasticity = 0;  ///< The share of its speed that a bounce keeps. Between two things it is the mean.
};

[[nodiscard]] Substance substance_of(Material material);

/// Lets loose parts fall, on Jolt, which holds only what is near those that are awake. It is for one world, and goes in
/// `RoomOptions::activities`.
class Physics final : public Activity {
public:
    struct Load {
        std::size_t awake = 0;    ///< No more than the game's `max_awake`.
        std::size_t waiting = 0;  ///< For their turn to fall.
        std::size_t bodies = 0;   ///< All that Jolt holds.
    };

    /// Helper threads share the ticks in which many parts are awake. The result is the same with any number. Throws
    /// `std::invalid_argument` if the game has a flaw.
    explicit Physics(const Game& game, unsigned helper_threads = 0);
    ~Physics() override;
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;

    /// A loose part does not move one that its builder may not move by these rules.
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
