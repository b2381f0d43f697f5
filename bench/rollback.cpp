// Rolling back a million changes in a served world, while another player builds.

#include "bot.hpp"
#include "report.hpp"
#include "scenes/scenes.hpp"

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

#include <csignal>
#include <future>

namespace trowel::bench {
namespace {

constexpr int rolled_back_count = 1'000'000;

/// Answers how many seconds it took to make and save them, as a peer for taking them back.
double add_griefers_parts(const std::filesystem::path& world, int in_each_command) {
    WorldFile file(world);
    Room room(file.load(), {.store = &file});
    room.submit(Actor::game(), Join{{"griefer"}}, {});
    const Actor griefer = Actor::as(room.world().player_named("griefer"));
    const Clock::time_point start = Clock::now();
    for (int index = 0; index < rolled_back_count;) {
        const auto place_some = [&] {
            do {
                PlaceParts command;
                for (int left = in_each_command; left > 0; --left, ++index) {
                    command.parts.push_back({.solid = {.position = Vec3{index % 1000, 20, index / 1000} * 4.0}});
                }
                room.submit(griefer, std::move(command), {});
            } while (index % 10'000 != 0);
            return std::nullopt;
        };
        room.run_task(place_some, {});
    }
    return std::chrono::duration<double>(Clock::now() - start).count();
}

void measure_rollback(Report& report, const std::string& how, int in_each_command) {
    bots::Served served(folder_on_disk(), {.game = "[rules]\nmax_pieces = 2_000_000"});
    served.process().end(SIGTERM);
    const double seconds_to_make = add_griefers_parts(served.world, in_each_command);
    served.start();
    Samples replies;
    std::deque<Bot> crowd;
    Bot& bystander = crowd.emplace_back(served, "bystander", BotRole(), replies);
    pump_until(crowd, [](const Bot& bot) { return bot.is_loaded; });

    const Clock::time_point start = Clock::now();
    std::future<std::string> restored = std::async(std::launch::async, [&] {
        return bots::Process({"rollback", "--world", served.world, "--player", "griefer"}, {}).read_after("Restored ");
    });
    for (Clock::time_point due = start; restored.wait_for(0s) != std::future_status::ready; bots::pump(1ms)) {
        if (Clock::now() >= due) {
            bystander.edit(std::exchange(due, due + 25ms));
        }
    }
    const std::chrono::duration<double> time = Clock::now() - start;
    pump_until(crowd, [](const Bot& bot) { return bot.answers.size() == bot.commands.size(); });
    const bool is_right = restored.get().starts_with("1,000,000 ");
    report.add({"Roll back a million parts placed " + how,
                "s",
                {time.count(), is_right ? 0 : 1, 1},
                "placing them",
                {seconds_to_make},
                0,
                4});
    const auto refused =
        std::ranges::count_if(bystander.answers, [](const Answer& answer) { return answer.refusal.has_value(); });
    report.add({"Another player's worst reply meanwhile",
                "ms",
                {replies.percentile(1) / 1000, static_cast<int>(refused), static_cast<int>(bystander.answers.size())},
                "",
                {},
                0,
                100});
}

}  // namespace

void measure_rollbacks(Report& report) {
    measure_rollback(report, "singly", 1);
    measure_rollback(report, "100,000 at once", 100'000);
}

}  // namespace trowel::bench
