#include "net/room/side_saves.hpp"

namespace trowel {
namespace {

constexpr double seconds_between_side_saves = 0.25;
constexpr double seconds_after_failure = 5;

}  // namespace

void SideSaves::note_game(GameRecord record, Changes changes) {
    game_ = std::move(record);
    changes_for_game_ = std::move(changes);
}

void SideSaves::add_to(Commit& commit, double now) {
    commit.characters = characters_.take_unsaved();
    commit.game = game_;
    if (!changes_for_game_.empty()) {
        commit.changes.insert(commit.changes.begin(), changes_for_game_);
    }
    due_at_ = now + seconds_between_side_saves;
}

void SideSaves::take_from(Commit& commit, bool is_saved, double now) {
    if (!changes_for_game_.empty()) {
        commit.changes.erase(commit.changes.begin());
    }
    if (is_saved) {
        game_.reset();
        changes_for_game_ = {};
    } else {
        characters_.mark_unsaved(commit.characters);
        due_at_ = now + seconds_after_failure;
    }
}

}  // namespace trowel
