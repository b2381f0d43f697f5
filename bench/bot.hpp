#pragma once

#include "bots/served.hpp"
#include "net/protocol/messages.hpp"
#include "rules/targets.hpp"
#include "samples.hpp"
#include "world/id_lists.hpp"

#include <deque>

namespace trowel::bench {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Not the temporary folder, which may be in memory, where a flush costs nothing.
inline std::filesystem::path folder_on_disk() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

/// Each bot has a plot of its own.
inline Vec3 plot_of(std::size_t bot, std::size_t in_row = 15) {
    return Vec3(Cell{bot % in_row, 0, bot / in_row}) * 30.0;
}

/// What a bot does.
struct BotRole {
    Vec3 plot{0};
    bool has_pieces = false;  ///< Whether the game is `plots_game`.
    bool walks = false;       ///< Up and down the street in front of its plot.
};

/// A game with prices and claims.
inline std::string plots_game(int interest_radius = 1024) {
    return "[grid]\ncell_size = 2\nlevel_height = 2\n[start]\ntimber = 1_000_000\n"
           "[pieces.flag]\nclaim_radius = 13\ncost = { timber = 20 }\n"
           "[pieces.crate]\ncost = { timber = 1 }\n"
           "[network]\ninterest_radius = " +
           std::to_string(interest_radius);
}

/// A bot's edits go round: place a part, move it, paint it, and buy a piece. Its first piece claims its plot.
inline Command edit_of(const BotRole& role, std::size_t step, ObjectId last_placed) {
    const Vec3 position = role.plot + Vec3(Cell{step % 10, step / 100, step / 10 % 10}) * 2.0 + up;
    if (role.has_pieces && step % 4 == 0) {
        const Vec3 point = step == 0 ? role.plot + Vec3{10, 0, 10} : position;
        return PlacePieces{step == 0 ? "flag" : "crate", {{Cell(point / 2.0)}}};
    }
    switch (step % 4) {
    case 2:
        return Translate{{last_placed}, {0, 0, 0.5}};
    case 3:
        return SetProperties{{last_placed}, {{"material", "brick"}}};
    default:
        return PlaceParts{{Part{.solid = {.position = position}}}};
    }
}

/// Speaks the protocol and decodes all that it is sent, but keeps no world: 200 replicas would take the two cores.
class Bot {
public:
    Bot(const bots::Served& served, const std::string& name, const BotRole& role, Samples& replies)
        : Bot(served.port(), "/room", served.join(name), role, replies) {}

    Bot(std::uint16_t port, const std::string& path, const std::string& cookie, const BotRole& role, Samples& replies)
        : role_(role),
          replies_(replies),
          socket_(
              port, cookie,
              [this](ByteView message) {
                  std::ranges::for_each(wire::unbundle(message), [this](ByteView each) { receive(each); });
              },
              path) {
        socket_.send(wire::encode(wire::Hello()));
        socket_.send(wire::encode(wire::Enter{.focus = role.plot}));
    }

    /// Its reply is timed from when it was due, so that a stall counts against every edit that it delays.
    void edit(Clock::time_point due) {
        const Command command = edit_of(role_, commands.size(), last_placed_);
        const auto sequence = static_cast<Sequence>(commands.size() + 1);
        last_placed_ = is_one_of<PlaceParts>(command) ? provisional_ids(sequence).first : last_placed_;
        const Vec3 point = role_.plot + up * static_cast<double>(sequence);
        const Bytes ghost = wire::encode_carried({.ghost = {Part()}, .bounds = {Vec3{-1}, Vec3{1}}});
        socket_.send(wire::encode(wire::FocusUpdate{focus_, {point, {.offset = point}, false, ghost}}));
        if (role_.walks) {
            walk();
        }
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
    std::size_t parts_received = 0;
    double distance_walked = 0;
    std::vector<Command> commands;
    std::vector<Answer> answers;

private:
    /// For a tenth of a second. It turns round every five seconds.
    void walk() {
        if (commands.empty()) {
            socket_.send(wire::encode(wire::Appear{role_.plot - Vec3{0, 0, 5}}));
        }
        const MoveInput input = MoveInput::along({commands.size() / 50 % 2 == 0 ? 1 : -1, 0, 0});
        socket_.send(wire::encode(wire::Walk{std::vector(ticks_per_second / 10, input)}));
    }

    void receive(ByteView message) {
        const std::optional<wire::ToPage> decoded = wire::decode_to_page(message);
        const auto* snapshot = decoded ? std::get_if<wire::MotionSnapshot>(&*decoded) : nullptr;
        if (snapshot != nullptr && snapshot->state) {
            distance_walked += std::abs(snapshot->state->feet.x - focus_.x);
            focus_ = snapshot->state->feet;
        }
        const auto* update = decoded ? std::get_if<wire::Update>(&*decoded) : nullptr;
        if (update == nullptr) {
            return;
        }
        is_loaded = update->stats.is_loaded;
        parts_received += update->writes.parts.size();
        for (const auto& [sequence, answer] : update->receipts) {
            replies_.add(Clock::now() - unanswered_.front());
            unanswered_.pop_front();
            answers.push_back(answer);
            last_placed_ = renamed(last_placed_, provisional_ids(sequence), answer.created);
        }
    }

    BotRole role_;
    Vec3 focus_ = role_.plot;
    Samples& replies_;
    bots::Socket socket_;
    std::deque<Clock::time_point> unanswered_;
    ObjectId last_placed_ = ObjectId::none;
};

inline void pump_until(const std::deque<Bot>& crowd, bool (*is_done)(const Bot&)) {
    for (const auto end = Clock::now() + 10s; Clock::now() < end && !std::ranges::all_of(crowd, is_done);) {
        bots::pump(10ms);
    }
}

/// Each bot edits at that interval. It ends once all is answered. `each_second` is called meanwhile.
inline void keep_building(std::deque<Bot>& crowd, std::chrono::microseconds between_own_edits,
                          std::chrono::seconds time, const std::function<void()>& each_second) {
    const auto between_edits = between_own_edits / static_cast<int>(crowd.size());
    const std::int64_t edits = time / between_edits;
    const Clock::time_point start = Clock::now();
    for (std::int64_t index = 0; index < edits; bots::pump(500us)) {
        for (; index < edits && start + index * between_edits <= Clock::now(); ++index) {
            crowd[static_cast<std::size_t>(index) % crowd.size()].edit(start + index * between_edits);
            if (index % (1s / between_edits) == 0) {
                each_second();
            }
        }
    }
    pump_until(crowd, [](const Bot& bot) { return bot.answers.size() == bot.commands.size(); });
}

/// The edits that were not accepted, or that the world does not show.
inline int count_lost(const Bot& bot, const World& world) {
    int lost = static_cast<int>(bot.commands.size() - bot.answers.size());
    std::optional<Part> saved;
    Vec3 placed_at{0};
    for (std::size_t step = 0; step < bot.answers.size(); ++step) {
        const Command& command = bot.commands[step];
        if (const auto* placing = std::get_if<PlaceParts>(&command)) {
            saved = world.part(bot.answers[step].created.first);
            placed_at = placing->parts[0].solid.position;
        }
        const bool shows =
            is_one_of<PlacePieces>(command)
                ? world.stands(bot.answers[step].created.first)
                : saved && (!is_one_of<Translate>(command) || saved->solid.position == placed_at + Vec3{0, 0, 0.5}) &&
                      (!is_one_of<SetProperties>(command) || saved->material == Material::brick);
        lost += shows && !bot.answers[step].refusal ? 0 : 1;
    }
    return lost;
}

}  // namespace trowel::bench
