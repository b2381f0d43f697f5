#pragma once

#include "history/history_log.hpp"
#include "rules/undo_step.hpp"

#include <trowel/rules/history.hpp>

#include <map>

namespace trowel {

/// Every player's undo history, within one limit on memory, and with a way back to how they were at the last save.
/// Steps from before the room started are read from the world's history, each when it is next to be taken.
class Histories {
public:
    /// The log may be null.
    Histories(World& world, HistoryLog* log, std::size_t most_bytes = std::size_t{512} << 20U)
        : world_(world), log_(log), most_bytes_(most_bytes) {}

    [[nodiscard]] const History& of(PlayerId player);
    /// As `of`, and if the command is an undo or a redo, its step has been loaded.
    [[nodiscard]] const History& ready_for(PlayerId player, const Command& command);
    [[nodiscard]] Result<Outcome> execute(const Rules& rules, PlayerId player, const Command& command,
                                          StepContext& context);

    /// What has been done so far is saved. If the limit is past, the largest histories lose their furthest steps.
    void keep();
    /// Back to as they were when last kept.
    void take_back();

private:
    /// A history as it was at the last save, less its loaded steps, of which there may be a thousand.
    struct Kept {
        std::array<SavedSteps, 2> saved;
        std::shared_ptr<const UndoStep> forbidden;
        std::size_t bytes;
    };

    void start_journal(PlayerId player, History& history);
    [[nodiscard]] History& resumed(PlayerId player);
    void load_top(History& history, History::Steps& steps);

    World& world_;
    HistoryLog* log_;
    std::map<PlayerId, History> histories_;
    std::map<PlayerId, Kept> as_kept_;  ///< Of those who have done something since.
    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
};

}  // namespace trowel
