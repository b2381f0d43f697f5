#include "rules/request.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/time_of_day.hpp>

#include <charconv>
#include <cmath>
#include <string>

namespace trowel {
namespace {

constexpr double seconds_in_hour = 3600;
constexpr std::int64_t seconds_in_day = 86'400;

/// How far the time of day has moved on since the clock started, without the whole days.
std::int64_t seconds_of_day_passed(const Game& game, const World& world) {
    // A day of less than a tick could not be told from none.
    const double ticks_in_day = game.sky.day_minutes * 60 * ticks_per_second;
    if (ticks_in_day < 1) {
        return 0;
    }
    return std::llround(std::fmod(static_cast<double>(world.clock()), ticks_in_day) * seconds_in_day / ticks_in_day);
}

/// The second of the day at which the clock was zero.
std::int64_t starting_second(const Game& game, const World& world) {
    auto second = static_cast<std::uint32_t>(std::llround(game.sky.hour * seconds_in_hour));
    const std::optional<TraitValue> written = world.trait({Holder(), day_start_trait});
    if (const auto* text = written ? std::get_if<std::string>(&*written) : nullptr) {
        std::from_chars(text->data(), text->data() + text->size(), second);
    }
    return second;
}

}  // namespace

double time_of_day(const Game& game, const World& world) {
    const std::int64_t second = (starting_second(game, world) + seconds_of_day_passed(game, world)) % seconds_in_day;
    return static_cast<double>(second) / seconds_in_hour;
}

Result<Plan> plan(const Request& request, const SetTimeOfDay& command) {
    if (std::isnan(command.hour) || command.hour < 0 || command.hour > 24) {
        return invalid("An hour must be from 0 to 24");
    }
    const std::int64_t start = std::llround(command.hour * seconds_in_hour) + seconds_in_day -
                               seconds_of_day_passed(request.game, request.world);
    // As a text, which an undo or a rollback puts back whole. They would treat a number as a balance.
    return Plan{
        .other_writes = {.traits = {{{Holder(), day_start_trait}, Trait{std::to_string(start % seconds_in_day)}}}}};
}

}  // namespace trowel
