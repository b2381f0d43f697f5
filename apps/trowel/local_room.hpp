#pragma once

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

namespace trowel::app {

/// A room for one caller on one thread, whose every edit is saved by the time it is answered.
class LocalRoom {
public:
    /// Without a path it is a match, and nothing is saved.
    LocalRoom(const Game& game, const std::optional<std::filesystem::path>& path)
        : file_(path ? std::make_unique<WorldFile>(*path) : nullptr),
          room_(file_ ? file_->load() : World(), {.game = game, .store = file_.get()}) {}

    [[nodiscard]] const World& world() const { return room_.world(); }
    void set_character(PlayerId player, const std::optional<Vec3>& feet) { room_.set_character(player, feet); }

    [[nodiscard]] Answer edit(const Actor& actor, const Command& command) {
        Answer answer;
        room_.submit(actor, command, [&](const Answer& given) { answer = given; });
        return answer;
    }

    /// Judges the command, and changes nothing.
    [[nodiscard]] Answer try_out(const Actor& actor, const Command& command) const {
        const Result<Plan> plan = judge(room_.rules(), world(), actor, command, world().next_id());
        return plan ? Answer() : Answer{plan.refusal()};
    }

private:
    std::unique_ptr<WorldFile> file_;
    Room room_;
};

}  // namespace trowel::app
