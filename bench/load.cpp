#include "bots/served.hpp"
#include "net/protocol/messages.hpp"
#include "report.hpp"
#include "rules/targets.hpp"
#include "world/id_lists.hpp"

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

#include <csignal>
#include <deque>
#include <thread>

namespace trowel::bench {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t bot_count = 200;
/// Between one bot's edit and the next bot's, so that each makes ten a second.
constexpr auto between_edits = std::chrono::microseconds(100ms) / bot_count;
constexpr std::size_t edit_count = 20s / between_edits;
constexpr auto longest_wait_for_answers = 10s;

/// Each bot has a plot of its own. All are within sight of each other, so every edit goes to every bot.
Vec3 plot_of(std::size_t bot) {
    return Vec3(Cell{bot % 15, 0, bot / 15}) * 30.0;
}

/// A bot's edits go round: place a part, move it, paint it, and place another.
Command edit_of(std::size_t bot, std::size_t step, ObjectId last_placed) {
    const Cell cell{step % 10, step / 100, step / 10 % 10};
    const Vec3 position = plot_of(bot) + Vec3(cell) * 2.0 + up;
    switch (step % 4) {
    case 1:
        return Translate{{last_placed}, {0, 0, 0.5}};
    case 2:
        return SetProperties{{last_placed}, {{"material", "brick"}}};
    default:
        return PlaceParts{{Part{.solid = {.position = position}}}};
    }
}

/// Speaks the protocol and decodes all that it is sent, but keeps no world: 200 replicas would take the two cores.
class Bot {
public:
    Bot(const bots::Served& served, std::size_t index, Samples& replies)
        : index_(index),
          replies_(replies),
          socket_(served.port(), served.join("bot " + std::to_string(index)),
                  [this](ByteView message) { receive(message); }) {
        socket_.send(wire::encode(wire::Hello()));
        socket_.send(wire::encode(wire::Enter{.focus = plot_of(index)}));
    }

    /// Its reply is timed from when it was due, so that a stall counts against every edit that it delays.
    void edit(Clock::time_point due) {
        const Command command = edit_of(index_, commands.size(), last_placed_);
        const auto sequence = static_cast<Sequence>(commands.size() + 1);
        last_placed_ = is_one_of<PlaceParts>(command) ? provisional_ids(sequence).first : last_placed_;
        const Vec3 point = plot_of(index_) + up * static_cast<double>(sequence);
        const Bytes ghost = wire::encode_carried({.ghost = {Part()}, .bounds = {Vec3{-1}, Vec3{1}}});
        socket_.send(wire::encode(wire::FocusUpdate{plot_of(index_), {point, {.offset = point}, false, ghost}}));
        submit(command, due);
    }

    void submit(const Command& command, Clock::time_point due) {
        commands.push_back(command);
        unanswered_.push_back(due);
        socket_.send(
            wire::encode(wire::Request{static_cast<Sequence>(commands.size()),
                                       static_cast<Sequence>(answers.size() + 1), wire::encode_command(command)}));
    }

    bool is_loaded = false;
    std::vector<Command> commands;
    std::vector<Answer> answers;

private:
    void receive(ByteView message) {
        const std::optional<wire::ToPage> decoded = wire::decode_to_page(message);
        const auto* update = decoded ? std::get_if<wire::Update>(&*decoded) : nullptr;
        if (update == nullptr) {
            return;
        }
        is_loaded = update->stats.is_loaded;
        for (const auto& [sequence, answer] : update->receipts) {
            replies_.add(Clock::now() - unanswered_.front());
            unanswered_.pop_front();
            answers.push_back(answer);
            last_placed_ = renamed(last_placed_, provisional_ids(sequence), answer.created);
        }
    }

    std::size_t index_;
    Samples& replies_;
    bots::Socket socket_;
    std::deque<Clock::time_point> unanswered_;
    ObjectId last_placed_ = ObjectId::none;
};

void pump_until(const std::deque<Bot>& crowd, bool (*is_done)(const Bot&)) {
    for (const auto end = Clock::now() + longest_wait_for_answers;
         Clock::now() < end && !std::ranges::all_of(crowd, is_done);) {
        bots::pump(10ms);
    }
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
    // Not in the temporary folder, which may be in memory, where a flush costs nothing.
    bots::Served served(std::filesystem::read_symlink("/proc/self/exe").parent_path());
    Samples replies;
    std::deque<Bot> crowd;
    for (std::size_t index = 0; index < bot_count; ++index) {
        crowd.emplace_back(served, index, replies);
    }
    pump_until(crowd, [](const Bot& bot) { return bot.is_loaded; });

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

}  // namespace trowel::bench
