#include "bot.hpp"
#include "report.hpp"

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

#include <csignal>
#include <deque>
#include <thread>

namespace trowel::bench {
namespace {

constexpr std::size_t bot_count = 200;
/// Between one bot's edit and the next bot's, so that each makes ten a second.
constexpr auto between_edits = std::chrono::microseconds(100ms) / bot_count;
constexpr std::size_t edit_count = 20s / between_edits;

void gather(std::deque<Bot>& crowd, const bots::Served& served, Samples& replies) {
    for (std::size_t index = 0; index < bot_count; ++index) {
        crowd.emplace_back(served, index, replies);
    }
    pump_until(crowd, [](const Bot& bot) { return bot.is_loaded; });
}

/// Each bot edits ten times a second. `each_second` is called meanwhile.
void keep_building(std::deque<Bot>& crowd, std::size_t edits, const std::function<void()>& each_second) {
    const Clock::time_point start = Clock::now();
    for (std::size_t index = 0; index < edits; bots::pump(between_edits)) {
        for (; index < edits && start + index * between_edits <= Clock::now(); ++index) {
            crowd[index % bot_count].edit(start + index * between_edits);
            if (index % (1s / between_edits) == 0) {
                each_second();
            }
        }
    }
    pump_until(crowd, [](const Bot& bot) { return bot.answers.size() == bot.commands.size(); });
}

/// Another player puts down a castle's worth of parts among them, and moves it each second.
void keep_building_round_a_castle(std::deque<Bot>& crowd, const bots::Served& served) {
    Samples ignored;
    Bot mover(served, bot_count, ignored);
    PlaceParts castle;
    for (int index = 0; index < 8000; ++index) {
        castle.parts.push_back({.solid = {.position = Vec3{index % 20, 50 + index / 400, index / 20 % 20} * 2.0}});
    }
    keep_building(crowd, edit_count / 2, [&] {
        if (mover.is_loaded && mover.answers.size() == mover.commands.size()) {
            mover.submit(mover.answers.empty() ? Command(castle) : Translate{mover.answers[0].created.ids(), up},
                         Clock::now());
        }
    });
}

/// The edits that were not accepted, or that the world does not show.
int count_lost(const Bot& bot, const World& world) {
    int lost = static_cast<int>(bot.commands.size() - bot.answers.size());
    std::optional<Part> saved;
    Vec3 placed_at{0};
    for (std::size_t step = 0; step < bot.answers.size(); ++step) {
        const Command& command = bot.commands[step];
        if (const auto* placing = std::get_if<PlaceParts>(&command)) {
            saved = world.part(bot.answers[step].created.first);
            placed_at = placing->parts[0].solid.position;
        }
        const bool shows = saved &&
                           (!is_one_of<Translate>(command) || saved->solid.position == placed_at + Vec3{0, 0, 0.5}) &&
                           (!is_one_of<SetProperties>(command) || saved->material == Material::brick);
        lost += shows && !bot.answers[step].refusal ? 0 : 1;
    }
    return lost;
}

/// The same edits at the same rate, with no network, and a commit for each.
Samples replies_with_a_commit_each(const std::filesystem::path& path) {
    WorldFile file(path);
    Room room(file.load(), {.store = &file});
    Samples replies;
    std::vector<ObjectId> last_placed(bot_count);
    const Clock::time_point start = Clock::now();
    for (std::size_t index = 0; index < edit_count && Clock::now() < start + 5s; ++index) {
        const Clock::time_point due = start + index * between_edits;
        std::this_thread::sleep_until(due);
        ObjectId& last = last_placed[index % bot_count];
        room.submit(Actor::game(), edit_of(index % bot_count, index / bot_count, last),
                    [&](const Answer& answer) { last = answer.created.count > 0 ? answer.created.first : last; });
        replies.add(Clock::now() - due);
    }
    return replies;
}

}  // namespace

void measure_load(Report& report) {
    bots::Served served(folder_on_disk());
    Samples replies;
    std::deque<Bot> crowd;
    gather(crowd, served, replies);

    const double commits_before = served.metric("trowel_commit_seconds_count");
    keep_building(crowd, edit_count, [] {});
    const double commits = served.metric("trowel_commit_seconds_count") - commits_before;
    const Samples alone = std::exchange(replies, {});
    keep_building_round_a_castle(crowd, served);
    served.process().end(SIGKILL);

    const World world = WorldFile(served.world).load();
    Figure slowest{alone.percentile(0.99) / 1000, 0, edit_count * 3 / 2};
    for (const Bot& bot : crowd) {
        slowest.wrong += count_lost(bot, world);
    }
    const Samples peer = replies_with_a_commit_each(served.folder / "peer.world");
    const std::string peer_name = "a commit each, no network";
    report.add({"Reply, 200 bots at 10 edits a second, median",
                "ms",
                {alone.median() / 1000},
                peer_name,
                {peer.median() / 1000}});
    report.add(
        {"Reply, 200 bots at 10 edits a second, p99", "ms", slowest, peer_name, {peer.percentile(0.99) / 1000}, 0, 50});
    report.add({"The same while one more moves 8000 parts each second, p99", "ms", {replies.percentile(0.99) / 1000}});
    report.add({"Commits for each 100 of those edits", "", {100 * commits / edit_count}});
}

/// Short runs take turns, so that the machine's own changes of pace fall on both alike.
void measure_load_of_history(Report& report) {
    constexpr int turns = 4;
    std::array<Samples, 2> replies;
    for (int round = 0; round < 2 * turns; ++round) {
        const bots::Served served(folder_on_disk(), {.game = round % 2 == 0 ? "" : "[history]\nkeep_days = 0"});
        std::deque<Bot> crowd;
        gather(crowd, served, replies.at(round % 2 == 0 ? 0 : 1));
        keep_building(crowd, edit_count / turns, [] {});
    }
    for (const auto& [name, share] : {std::pair("median", 0.5), std::pair("p99", 0.99)}) {
        report.add({std::string("Reply, 200 bots, with a history, ") + name,
                    "ms",
                    {replies[0].percentile(share) / 1000},
                    "without one",
                    {replies[1].percentile(share) / 1000},
                    0.83});
    }
}

}  // namespace trowel::bench
