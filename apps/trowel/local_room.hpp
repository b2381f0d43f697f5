#pragma once

#include "life.hpp"
#include "script/restoration.hpp"

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

namespace trowel::app {

/// A room for one caller on one thread, whose every edit is saved by the time it is answered.
class LocalRoom {
public:
    /// Without a path it is a match, and nothing is saved.
    LocalRoom(RoomOptions options, const std::optional<std::filesystem::path>& path)
        : file_(path ? std::make_unique<WorldFile>(*path) : nullptr),
          life_(options.game, Life::Audience::script),
          room_(file_ ? file_->load() : World(), completed(std::move(options))) {}

    /// With whatever store the options have.
    LocalRoom(World world, RoomOptions options, Life life)
        : life_(std::move(life)), room_(std::move(world), completed(std::move(options))) {}

    [[nodiscard]] const World& world() const { return room_.world(); }
    [[nodiscard]] const Game& game() const { return room_.rules().game; }
    void set_character(PlayerId player, const std::optional<Vec3>& feet) { room_.set_character(player, feet); }
    [[nodiscard]] const Life& life() const { return life_; }

    /// Answers why, if what came to rest could not be saved.
    [[nodiscard]] std::optional<Refusal> step(std::size_t ticks) {
        last_refusal_.reset();
        room_.step(ticks);
        return last_refusal_;
    }

    /// What a player, or with `none` the game, last copied.
    [[nodiscard]] Build& clipboard_of(PlayerId player) { return clipboards_[player]; }
    [[nodiscard]] Restoration& restoration() { return restoration_; }

    [[nodiscard]] Answer edit(const Actor& actor, Command command) {
        Answer answer;
        room_.submit(actor, std::move(command), [&](const Answer& given) { answer = given; });
        return answer;
    }

    /// Judges the command, and changes nothing.
    [[nodiscard]] Answer try_out(const Actor& actor, const Command& command) const {
        return {room_.check(actor, command)};
    }

private:
    [[nodiscard]] RoomOptions completed(RoomOptions options) {
        options.store = file_ ? file_.get() : options.store;
        options.activities = life_.activities;
        options.on_answer = [this](const Answer& answer) { last_refusal_ = answer.refusal; };
        return options;
    }

    std::unique_ptr<WorldFile> file_;
    Life life_;
    std::optional<Refusal> last_refusal_;
    Room room_;
    std::map<PlayerId, Build> clipboards_;
    Restoration restoration_;
};

}  // namespace trowel::app
