#include "net/room/game_clock.hpp"

#include "world/internals.hpp"

#include <trowel/rules/consequences.hpp>
#include <trowel/rules/structure.hpp>

namespace trowel {
namespace {

/// A room that has been held up for longer, as a suspended machine is, counts as having been stopped.
constexpr double most_clock_ticks_behind = 5 * ticks_per_second;

/// About 20 ms.
constexpr std::size_t most_timer_work_at_once = 10'000;

constexpr std::size_t most_worn_out_at_once = 1000;
/// A piece that a hook or a failed save has kept standing is tried again after a minute.
constexpr auto ticks_between_retries = std::uint64_t{60} * ticks_per_second;

Procedure destruction_of(ObjectId worn_out) {
    return {[worn_out](Consequences& consequences) {
        // It may have been repaired, or have come down with another. If not, a write of its health has the end of the
        // command destroy it. No piece that stands has this value already, so the write is a change.
        if (health_of(consequences.world(), worn_out).value_or(BoundedValue{1}).value <= 0) {
            WorldInternals::write_unchecked(
                consequences.transaction(),
                {.traits = {{{Holder::of(worn_out), health_trait}, Trait{std::int64_t{-1}}}}});
        }
        return std::optional<Refusal>();
    }};
}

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
    runs_ = !timers_.empty() || !rules.game.verbs.empty() || !rules.game.script.path.empty() ||
            WorldInternals::decay(world_) != nullptr || rules.game.sky.day_minutes > 0;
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

std::vector<DueTimer> GameClock::advance() {
    const std::uint64_t ticks = std::min(static_cast<std::uint64_t>(ticks_due_), ticks_to_next_timer());
    ticks_due_ -= static_cast<double>(ticks);
    std::vector<DueTimer> due;
    if (!runs_ || ticks == 0 || world_.clock() + ticks > max_clock) {
        return due;
    }
    world_.set_clock(world_.clock() + ticks);
    for (const Period& timer : timers_) {
        if (world_.clock() % timer.ticks == 0) {
            due.push_back({timer.procedure});
        }
    }
    add_worn_out(due);
    return due;
}

std::uint64_t GameClock::ticks_to_next_timer() const {
    std::uint64_t ticks = max_clock;
    for (const Period& timer : timers_) {
        ticks = std::min(ticks, timer.ticks - world_.clock() % timer.ticks);
    }
    if (const std::optional<DecayQueue::Entry> next = next_to_wear_out()) {
        ticks = std::min(ticks, next->tick > world_.clock() ? next->tick - world_.clock() : 1);
    }
    return ticks;
}

std::optional<DecayQueue::Entry> GameClock::next_to_wear_out() const {
    const DecayQueue* queue = WorldInternals::decay(world_);
    if (queue == nullptr) {
        return std::nullopt;
    }
    const auto next = queue->entries().upper_bound(last_worn_out_);
    return next != queue->entries().end() ? std::optional(*next) : std::nullopt;
}

/// Each piece has a command of its own, so that a hook which refuses one holds up no other.
void GameClock::add_worn_out(std::vector<DueTimer>& due) {
    if (world_.clock() / ticks_between_retries != std::exchange(retry_round_, world_.clock() / ticks_between_retries)) {
        last_worn_out_ = {};
    }
    for (std::size_t count = 0; count < most_worn_out_at_once; ++count) {
        const std::optional<DecayQueue::Entry> next = next_to_wear_out();
        if (!next || next->tick > world_.clock()) {
            return;
        }
        last_worn_out_ = *next;
        due.push_back({destruction_of(next->id), true});
    }
}

}  // namespace trowel
