#pragma once

#include "world/decay.hpp"

#include <trowel/rules/hooks.hpp>

namespace trowel {

struct DueTimer {
    Procedure procedure;
    bool is_decay = false;  ///< Whether it destroys a piece that has worn out.
};

/// Moves a world's clock on, and says which of the game's timers are due. It stops at each of those, so a timer always
/// sees the very time that it was set for.
class GameClock {
public:
    explicit GameClock(World& world) : world_(world) {}

    /// Takes the timers from the rules. The clock runs only in a game that has a use for it.
    void follow(const Rules& rules);

    /// Real time has passed.
    void pass(double seconds);

    /// For `Room::step`. These ticks are handed out by `take_steps`.
    void add_steps(std::size_t ticks) { steps_ += ticks; }

    /// The stepped ticks up to the next timer. They are then due, and the activities should run them first.
    [[nodiscard]] std::size_t take_steps();

    /// Moves the clock through the ticks that are due, or only as far as the next timers, which it returns.
    [[nodiscard]] std::vector<DueTimer> advance();

    /// Timers have done this much work, in objects. If that is more than they have time for, the clock falls behind
    /// real time, since catching up would keep the room from all else for longer and longer.
    void note_timer_work(std::size_t work);

private:
    struct Period {
        std::uint64_t ticks;
        Procedure procedure;
    };

    [[nodiscard]] std::uint64_t ticks_to_next_timer() const;
    [[nodiscard]] std::optional<DecayQueue::Entry> next_to_wear_out() const;
    void add_worn_out(std::vector<DueTimer>& due);

    World& world_;
    std::vector<Period> timers_;
    DecayQueue::Entry last_worn_out_;
    std::uint64_t retry_round_ = 0;
    bool runs_ = false;
    double ticks_due_ = 0;
    std::size_t timer_work_ = 0;  ///< Since time last passed.
    std::uint64_t steps_ = 0;
};

}  // namespace trowel
