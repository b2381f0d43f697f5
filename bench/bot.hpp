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
        : role_(role), replies_(replies), socket_(served.port(), served.join(name), [this](ByteView message) {
              std::ranges::for_each(wire::unbundle(message), [this](ByteView each) { receive(each); });
          }) {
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

}  // namespace trowel::bench
