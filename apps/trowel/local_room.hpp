#pragma once

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

namespace trowel::app {

/// A room for one caller on one thread, whose every edit is saved by the time it is answered.
class LocalRoom {
public:
    /// Without a path it is a match, and nothing is saved.
    LocalRoom(RoomOptions options, const std::optional<std::filesystem::path>& path)
        : file_(path ? std::make_unique<WorldFile>(*path) : nullptr),
          room_(file_ ? file_->load() : World(), with_store(std::move(options), file_.get())) {}

    [[nodiscard]] const World& world() const { return room_.world(); }
    [[nodiscard]] const Game& game() const { return room_.rules().game; }
    void set_character(PlayerId player, const std::optional<Vec3>& feet) { room_.set_character(player, feet); }

    /// What a player, or with `none` the game, last copied.
    [[nodiscard]] Build& clipboard_of(PlayerId player) { return clipboards_[player]; }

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
    static RoomOptions with_store(RoomOptions options, Store* store) {
        options.store = store;
        return options;
    }

    std::unique_ptr<WorldFile> file_;
    Room room_;
    std::map<PlayerId, Build> clipboards_;
};

}  // namespace trowel::app
