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

/// Each bot has a plot of its own. All are within sight of each other, so every edit goes to every bot.
inline Vec3 plot_of(std::size_t bot) {
    return Vec3(Cell{bot % 15, 0, bot / 15}) * 30.0;
}

/// A bot's edits go round: place a part, move it, paint it, and place another.
inline Command edit_of(std::size_t bot, std::size_t step, ObjectId last_placed) {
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

inline void pump_until(const std::deque<Bot>& crowd, bool (*is_done)(const Bot&)) {
    for (const auto end = Clock::now() + 10s; Clock::now() < end && !std::ranges::all_of(crowd, is_done);) {
        bots::pump(10ms);
    }
}

}  // namespace trowel::bench
