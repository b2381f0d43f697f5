#include "hosted.hpp"
#include "report.hpp"

#include <format>

namespace trowel::bench {
namespace {

constexpr std::array storages{std::pair(Storage::files, "files"), std::pair(Storage::postgres, "PostgreSQL")};
constexpr const char* never_idle = "86400";

std::string world_name(std::size_t index) {
    return "world-" + std::to_string(index);
}

std::string room_of(const std::string& world) {
    return "/w/" + world + "/room";
}

double megabytes_at(std::uint16_t port) {
    return bots::metric_at(port, "process_resident_memory_bytes") / 1e6;
}

/// Of one core, over ten seconds that start once the process has been left alone for a while.
double percent_of_core(const bots::Process& process) {
    bots::pump(4s);
    const double before = seconds_used_by(process);
    bots::pump(10s);
    return (seconds_used_by(process) - before) * 10;
}

struct IdleCost {
    double megabytes = 0;  ///< For each world.
    double percent = 0;    ///< For all.
};

constexpr std::size_t idle_world_count = 1000;

/// A process of its own for a world of the sandbox, with its time taken a thousand times.
IdleCost cost_of_lone_server() {
    const std::filesystem::path world = folder_on_disk() / ("trowel-lone-" + std::to_string(getpid()));
    bots::Process process({"serve", "--world", world, "--port", "0"}, "/dev/null");
    const auto port = static_cast<std::uint16_t>(std::stoi(process.read_after("http://127.0.0.1:")));
    const IdleCost cost{megabytes_at(port), percent_of_core(process) * idle_world_count};
    process.end(SIGTERM);
    std::filesystem::remove(world);
    return cost;
}

/// Makes a town in ten edits, and then leaves a log of single ones, as play does.
void build_town(const Hosted& hosted, const std::string& world) {
    const auto placing = [](int index) {
        return std::format(R"({{"op":"place_part","position":[{},1,{}]}})", index % 100 * 5, index / 100 * 5) + "\n";
    };
    for (int index = 0; index < 10'000;) {
        std::string lines;
        for (const int end = index + (index < 8000 ? 800 : 1); index < end; ++index) {
            lines += placing(index);
        }
        std::ignore = hosted.run(world, lines);
    }
}

/// In milliseconds, from the page's first request until it has every object.
Figure time_to_join(const Hosted& hosted, const std::string& world, const std::string& cookie, bool awaits_closing) {
    Samples times;
    Samples replies;
    Figure figure;
    for (; figure.checked < 9; ++figure.checked) {
        while (awaits_closing && bots::metric_at(hosted.port, "trowel_open_worlds") > 0) {
            bots::pump(50ms);
        }
        const Clock::time_point start = Clock::now();
        std::ignore = bots::fetch(hosted.port, "POST", "/w/" + world + "/join", "", cookie);
        const Bot bot(hosted.port, room_of(world), cookie, {}, replies);
        while (!bot.is_loaded && Clock::now() < start + 10s) {
            bots::pump(200us);
        }
        times.add(Clock::now() - start);
        figure.wrong += bot.parts_received == 10'000 ? 0 : 1;
    }
    figure.value = times.median() / 1000;
    return figure;
}

void report_usage(Report& report, const std::string& kind, const Usage& before, const Usage& after, double edits) {
    report.add({"The server's processor time for each edit on " + kind,
                "ms",
                {1000 * (after.server_seconds - before.server_seconds) / edits}});
    if (after.database_log_bytes > 0) {
        report.add({"The database's", "ms", {1000 * (after.database_seconds - before.database_seconds) / edits}});
        report.add({"The database's write-ahead log for each edit",
                    "bytes",
                    {(after.database_log_bytes - before.database_log_bytes) / edits}});
    }
}

void measure_busy_worlds(Report& report, Storage storage, const char* kind) {
    constexpr std::size_t world_count = 100;
    constexpr std::size_t builders_in_world = 5;
    const Hosted hosted(storage, plots_game(), never_idle);
    Samples replies;
    std::deque<Bot> crowd;
    // A world's builders take their turns far apart, so that they share a commit no more often than by chance.
    for (std::size_t index = 0; index < world_count * builders_in_world; ++index) {
        const std::string world = world_name(index % world_count);
        if (index < world_count) {
            hosted.make(world);
        }
        crowd.emplace_back(hosted.port, room_of(world), hosted.join(world, "bot " + std::to_string(index)),
                           BotRole{plot_of(index / world_count), true}, replies);
        bots::pump(100us);
    }
    pump_until(crowd, [](const Bot& bot) { return bot.is_loaded; });
    keep_building(crowd, 500ms, 2s, [] {});
    std::map<int, Samples> replies_by_rate;
    for (const int rate : {2, 10}) {
        replies = {};
        const Usage before = hosted.usage();
        keep_building(crowd, std::chrono::microseconds(1s) / rate, 15s, [] {});
        replies_by_rate[rate] = replies;
        if (rate == 2) {
            report_usage(report, kind, before, hosted.usage(), static_cast<double>(crowd.size()) * rate * 15);
        }
    }
    hosted.process().end(SIGKILL);
    Figure checks;
    for (std::size_t index = 0; index < world_count; ++index) {
        const World world = hosted.saved(world_name(index));
        for (std::size_t bot = index; bot < crowd.size(); bot += world_count) {
            checks.count_checks_of({0, count_lost(crowd[bot], world), static_cast<int>(crowd[bot].commands.size())});
        }
    }
    for (const auto& [rate, times] : replies_by_rate) {
        const std::string name = std::format("Reply, 100 worlds of 5 on {}, {} edits a second each", kind, rate);
        checks.value = times.percentile(0.99) / 1000;
        report.add({name + ", median", "ms", {times.median() / 1000}});
        report.add(
            {.what = name + ", p99", .unit = "ms", .ours = checks, .most = storage == Storage::files ? 30.0 : 50.0});
    }
}

}  // namespace

void measure_idle_worlds(Report& report) {
    const IdleCost lone = cost_of_lone_server();
    for (const auto& [storage, kind] : storages) {
        const Hosted hosted(storage, "", never_idle);
        const double before = megabytes_at(hosted.port);
        std::vector<std::string> cookies;
        for (std::size_t index = 0; index < idle_world_count; ++index) {
            hosted.make(world_name(index));
            cookies.push_back(hosted.join(world_name(index), "bot"));
        }
        const auto add_rows = [&, kind = kind](const std::string& what) {
            const double percent = percent_of_core(hosted.process());
            const int closed =
                int{idle_world_count} - static_cast<int>(bots::metric_at(hosted.port, "trowel_open_worlds"));
            const Figure memory{(megabytes_at(hosted.port) - before) / idle_world_count, closed, idle_world_count};
            const std::string name = std::format("1000 open worlds on {}, {}", kind, what);
            report.add({name + ", memory for each", "MB", memory, "a process each", {lone.megabytes}, 0, 1});
            report.add({name + ", of a core", "%", {percent}, "a process each", {lone.percent}, 0, 2});
        };
        add_rows("nobody in them");
        Samples replies;
        std::deque<Bot> pages;
        for (std::size_t index = 0; index < idle_world_count; ++index) {
            pages.emplace_back(hosted.port, room_of(world_name(index)), cookies[index], BotRole(), replies);
            bots::pump(1ms);
        }
        add_rows("an idle page in each");
    }
}

void measure_joining_closed_world(Report& report) {
    for (const auto& [storage, kind] : storages) {
        const Hosted hosted(storage, bots::GameFiles().game, "1");
        hosted.make("town");
        build_town(hosted, "town");
        const std::string cookie = hosted.join("town", "bot");
        report.add({std::format("Join a closed world of 10000 objects on {}, median", kind), "ms",
                    time_to_join(hosted, "town", cookie, true), "an open one",
                    time_to_join(hosted, "town", cookie, false), 0, 200});
    }
}

void measure_busy_worlds_on_files(Report& report) {
    measure_busy_worlds(report, Storage::files, "files");
}

void measure_busy_worlds_on_postgres(Report& report) {
    measure_busy_worlds(report, Storage::postgres, "PostgreSQL");
}

}  // namespace trowel::bench
