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
constexpr auto between_own_edits = std::chrono::microseconds(100ms);

/// Bots that each edit ten times a second, on a server of their own.
class Crowd {
public:
    /// The first edits claim the plots, and are not timed.
    Crowd(const std::string& game, std::size_t count, std::size_t in_row, bool walks)
        : served(folder_on_disk(), {.game = game}) {
        for (std::size_t index = 0; index < count; ++index) {
            bots.emplace_back(served, "bot " + std::to_string(index), BotRole{plot_of(index, in_row), true, walks},
                              replies_);
            bots::pump(100us);
        }
        pump_until(bots, [](const Bot& bot) { return bot.is_loaded; });
        static_cast<void>(build_for(1s, [] {}));
    }

    explicit Crowd(const std::string& game) : Crowd(game, bot_count, 15, false) {}

    /// Answers the times of the replies. `each_second` is called meanwhile.
    [[nodiscard]] Samples build_for(std::chrono::seconds time, const std::function<void()>& each_second) {
        keep_building(bots, between_own_edits, time, each_second);
        return std::exchange(replies_, {});
    }

    bots::Served served;
    std::deque<Bot> bots;

private:
    Samples replies_;
};

/// Another player, who has put down a large build within sight of the plots.
class CastleOwner {
public:
    CastleOwner(const bots::Served& served, int size, double z) {
        Bot& bot = bot_.emplace_back(served, "owner of " + std::to_string(size), BotRole(), replies_);
        PlaceParts castle;
        for (int index = 0; index < size; ++index) {
            const Vec3 place{index % 40, index / 1600, index / 40 % 40};
            castle.parts.push_back({.solid = {.position = place * 4.0 + Vec3{0, 2, z}}});
        }
        pump_until(bot_, [](const Bot& own) { return own.is_loaded; });
        submit(castle);
        pump_until(bot_, [](const Bot& own) { return !own.answers.empty(); });
        move_ = {bot.answers.at(0).created.ids(), up};
    }

    void move() { submit(move_); }

    /// Moves it once, and then takes that back and makes it again by turns.
    void reverse() {
        const std::size_t done = count_accepted();
        done == 0 ? move() : submit(done % 2 == 1 ? Command(Undo()) : Command(Redo()));
    }

    /// Besides the first.
    [[nodiscard]] std::size_t count_accepted() const {
        const auto is_accepted = [](const Answer& answer) { return !answer.refusal; };
        return static_cast<std::size_t>(std::ranges::count_if(bot_.front().answers, is_accepted)) - 1;
    }

private:
    void submit(const Command& command) {
        if (Bot& bot = bot_.front(); bot.answers.size() == bot.commands.size()) {
            bot.submit(command, Clock::now());
        }
    }

    Samples replies_;
    std::deque<Bot> bot_;
    Translate move_;
};

/// Kills the server, and looks for every edit in its file.
Figure checked_after_kill(Crowd& crowd, double value) {
    crowd.served.process().end(SIGKILL);
    const World world = WorldFile(crowd.served.world).load();
    Figure figure{value};
    for (const Bot& bot : crowd.bots) {
        figure.count_checks_of({0, count_lost(bot, world), static_cast<int>(bot.commands.size())});
    }
    return figure;
}

/// As many edits at the same rate, with no network, and a commit for each.
Samples replies_with_a_commit_each(const std::filesystem::path& path) {
    constexpr auto between_edits = between_own_edits / bot_count;
    WorldFile file(path);
    Room room(file.load(), {.store = &file});
    Samples replies;
    std::vector<ObjectId> last_placed(bot_count);
    const Clock::time_point start = Clock::now();
    for (std::size_t index = 0; Clock::now() < start + 5s; ++index) {
        const Clock::time_point due = start + index * between_edits;
        std::this_thread::sleep_until(due);
        ObjectId& last = last_placed[index % bot_count];
        room.submit(Actor::game(), edit_of({plot_of(index % bot_count)}, index / bot_count, last),
                    [&](const Answer& answer) { last = answer.created.count > 0 ? answer.created.first : last; });
        replies.add(Clock::now() - due);
    }
    return replies;
}

/// Wrong if fewer of the large edits were made than `least`.
Figure beside_large_edits(double microseconds, const CastleOwner& owner, std::size_t least) {
    return {microseconds / 1000, owner.count_accepted() < least ? 1 : 0, static_cast<int>(owner.count_accepted())};
}

}  // namespace

void measure_load(Report& report) {
    Crowd crowd(plots_game());
    const double commits_before = crowd.served.metric("trowel_commit_seconds_count");
    const Samples replies = crowd.build_for(20s, [] {});
    const double commits = crowd.served.metric("trowel_commit_seconds_count") - commits_before;
    const Figure slowest = checked_after_kill(crowd, replies.percentile(0.99) / 1000);
    const Samples peer = replies_with_a_commit_each(crowd.served.folder / "peer.world");
    const std::string peer_name = "a commit each, no network";
    report.add({"Reply, 200 bots at 10 edits a second, median",
                "ms",
                {replies.median() / 1000},
                peer_name,
                {peer.median() / 1000}});
    report.add(
        {"Reply, 200 bots at 10 edits a second, p99", "ms", slowest, peer_name, {peer.percentile(0.99) / 1000}, 0, 15});
    report.add({"Commits for each 100 of those edits", "", {100 * commits / (bot_count * (20s / between_own_edits))}});
}

void measure_load_beside_large_edits(Report& report) {
    Crowd crowd(plots_game());
    CastleOwner mover(crowd.served, 8000, -200);
    const Samples by_moves = crowd.build_for(10s, [&] { mover.move(); });
    report.add({.what = "Reply, 200 bots, while another moves 8000 parts each second, p99",
                .unit = "ms",
                .ours = beside_large_edits(by_moves.percentile(0.99), mover, 9),
                .most = 40});

    CastleOwner undoer(crowd.served, 100'000, -400);
    const Samples by_undos = crowd.build_for(15s, [&] { undoer.reverse(); });
    Figure worst = beside_large_edits(by_undos.percentile(1), undoer, 5);
    worst.count_checks_of(checked_after_kill(crowd, 0));
    report.add(
        {.what = "The same, while another undoes and redoes 100000, worst", .unit = "ms", .ours = worst, .most = 150});
}

void measure_load_of_walkers(Report& report) {
    constexpr std::size_t count = 1000;
    // Four fifths of the way that a bot asks to go.
    constexpr double least_walk = 80;
    // The plots are 30 apart, so about 50 of them lie within this radius.
    Crowd crowd(plots_game(120), count, 32, true);
    const Samples replies = crowd.build_for(20s, [] {});
    Figure slowest = checked_after_kill(crowd, replies.percentile(0.99) / 1000);
    slowest.wrong += static_cast<int>(
        std::ranges::count_if(crowd.bots, [](const Bot& bot) { return bot.distance_walked < least_walk; }));
    report.add({"Reply, 1000 bots that walk and build, median", "ms", {replies.median() / 1000}});
    report.add({.what = "Reply, 1000 bots that walk and build, p99", .unit = "ms", .ours = slowest, .most = 50});
}

/// Short runs take turns, so that the machine's own changes of pace fall on both alike.
void measure_load_of_history(Report& report) {
    constexpr int turns = 4;
    std::array<Samples, 2> replies;
    for (int round = 0; round < 2 * turns; ++round) {
        Crowd crowd(plots_game() + (round % 2 == 0 ? "" : "\n[history]\nkeep_days = 0"));
        replies.at(round % 2 == 0 ? 0 : 1).add(crowd.build_for(5s, [] {}));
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
