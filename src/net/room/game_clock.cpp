#include "net/room/game_clock.hpp"

namespace trowel {
namespace {

/// A room that has been held up for longer, as a suspended machine is, counts as having been stopped.
constexpr double most_clock_ticks_behind = 5 * ticks_per_second;

/// About 20 ms.
constexpr std::size_t most_timer_work_at_once = 10'000;

std::uint64_t ticks_in(double seconds) {
    const double ticks = std::round(seconds * ticks_per_second);
    return ticks >= 1 ? static_cast<std::uint64_t>(std::min(ticks, static_cast<double>(max_clock))) : 1;
}

}  // namespace

void GameClock::follow(const Rules& rules) {
    timers_.clear();
    for (Timer& timer : rules.hooks ? rules.hooks->timers(rules.game) : std::vector<Timer>()) {
        timers_.push_back({ticks_in(timer.seconds), std::move(timer.procedure)});
    }
    runs_ = !timers_.empty() || !rules.game.verbs.empty() || !rules.game.script.path.empty();
}

void GameClock::note_timer_work(std::size_t work) {
    timer_work_ += work;
    if (work > 0 && timer_work_ > most_timer_work_at_once) {
        ticks_due_ = 0;
    }
}

void GameClock::pass(double seconds) {
    timer_work_ = 0;
    ticks_due_ = std::max(ticks_due_, std::min(ticks_due_ + seconds * ticks_per_second, most_clock_ticks_behind));
}

std::size_t GameClock::take_steps() {
    const std::uint64_t ticks = std::min(steps_, ticks_to_next_timer());
    steps_ -= ticks;
    ticks_due_ += static_cast<double>(ticks);
    return static_cast<std::size_t>(ticks);
}

std::vector<Procedure> GameClock::advance() {
    const std::uint64_t ticks = std::min(static_cast<std::uint64_t>(ticks_due_), ticks_to_next_timer());
    ticks_due_ -= static_cast<double>(ticks);
    std::vector<Procedure> due;
    if (!runs_ || ticks == 0 || world_.clock() + ticks > max_clock) {
        return due;
    }
    world_.set_clock(world_.clock() + ticks);
    for (const Period& timer : timers_) {
        if (world_.clock() % timer.ticks == 0) {
            due.push_back(timer.procedure);
        }
    }
    return due;
}

std::uint64_t GameClock::ticks_to_next_timer() const {
    std::uint64_t ticks = max_clock;
    for (const Period& timer : timers_) {
        ticks = std::min(ticks, timer.ticks - world_.clock() % timer.ticks);
    }
    return ticks;
}

}  // namespace trowel
