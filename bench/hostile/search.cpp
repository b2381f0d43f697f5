#include "../report.hpp"
#include "scenes/awkward.hpp"

#include <trowel/net/room.hpp>

#include <ctime>

// Looks for work that grows faster than its command, and that no meter counts. So this goes by the processor's time.
namespace trowel::bench {
namespace {

constexpr std::uint64_t session_count = 60;
constexpr std::size_t small_size = 2000;

/// In milliseconds: the longest that any of the member's commands takes.
double slowest_command(const scenes::AwkwardSession& session) {
    Room room(World(), {.game = session.game});
    for (const Command& command : session.set_up) {
        room.submit(Actor::game(), command, {});
    }
    for (std::size_t index = 0; index < session.characters.size(); ++index) {
        room.set_character(static_cast<PlayerId>(index + 2), session.characters[index]);
    }
    std::clock_t slowest = 0;
    for (const Command& command : session.commands) {
        const std::clock_t start = std::clock();
        room.submit(Actor::as(PlayerId{1}), command, {});
        slowest = std::max(slowest, std::clock() - start);
    }
    return 1000.0 * static_cast<double>(slowest) / CLOCKS_PER_SEC;
}

}  // namespace

void measure_awkward_builds(Report& report) {
    Samples large_times;
    std::uint64_t worst_seed = 0;
    double worst = 0;
    for (std::uint64_t seed = 0; seed < session_count; ++seed) {
        const double time = slowest_command(scenes::awkward_session(seed, 10 * small_size));
        large_times.add(std::chrono::duration<double, std::milli>(time));
        worst_seed = time > worst ? seed : worst_seed;
        worst = std::max(worst, time);
    }
    const scenes::AwkwardSession small = scenes::awkward_session(worst_seed, small_size);
    report.add(
        {"Slowest command of 20000 objects, in the middle awkward session", "ms", {large_times.median() / 1000}});
    report.add(
        {"In the worst: " + small.description, "ms", {worst}, "a tenth the size", {slowest_command(small)}, 0.05});
}

}  // namespace trowel::bench
