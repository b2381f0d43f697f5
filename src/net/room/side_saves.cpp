#include "net/room/side_saves.hpp"

namespace trowel {
namespace {

constexpr double seconds_between_side_saves = 0.25;
constexpr double seconds_between_clock_saves = 1;
constexpr double seconds_after_failure = 5;

}  // namespace

void SideSaves::note_game(GameRecord record, Changes changes) {
    game_ = std::move(record);
    changes_for_game_.append(std::move(changes));
}

bool SideSaves::is_due(double now) const {
    return (characters_.has_unsaved() && now >= due_at_) ||
           (keeps_clock_ && world_.clock() != saved_clock_ && now >= clock_due_at_);
}

void SideSaves::add_to(Commit& commit, double now) {
    commit.characters = characters_.take_unsaved();
    commit.game = game_;
    commit.clock = world_.clock() != saved_clock_ ? std::optional(world_.clock()) : std::nullopt;
    if (!changes_for_game_.empty()) {
        commit.changes.insert(commit.changes.begin(), changes_for_game_);
    }
    due_at_ = now + seconds_between_side_saves;
    clock_due_at_ = now + seconds_between_clock_saves;
}

void SideSaves::take_from(Commit& commit, bool is_saved, double now) {
    if (!changes_for_game_.empty()) {
        commit.changes.erase(commit.changes.begin());
    }
    if (is_saved) {
        saved_clock_ = commit.clock.value_or(saved_clock_);
        game_.reset();
        changes_for_game_ = {};
    } else {
        characters_.mark_unsaved(commit.characters);
        due_at_ = clock_due_at_ = now + seconds_after_failure;
    }
}

}  // namespace trowel
