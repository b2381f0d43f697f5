#pragma once

#include "history/memory_log.hpp"
#include "history/rollback/rollback_run.hpp"

#include <trowel/net/room.hpp>

namespace trowel {

/// What a command's entry needs besides its outcome.
struct CommandOrigin {
    PlayerId player = PlayerId::none;
    std::string_view op{};
    std::string verb{};
    PaymentLedger ledger{};
    std::optional<StepLink> link{};
};

/// Numbers a room's commands as entries of its history, and adds them to their commits.
class Recorder {
public:
    Recorder(const World& world, const Rules& rules, const RoomOptions& options);

    /// Null if the room keeps no history, or its game wants none.
    [[nodiscard]] HistoryLog* log() const { return rules_.game.history.is_kept() ? log_ : nullptr; }
    [[nodiscard]] Timestamp now() const;
    [[nodiscard]] const std::shared_ptr<const Grid>& grid() const { return grid_; }
    /// The number that the next command will get; 0 if it will get none.
    [[nodiscard]] EntryNumber next_entry() const { return log() != nullptr ? last_entry_ + 1 : 0; }
    [[nodiscard]] EntryNumber last_saved_entry() const { return last_saved_entry_; }
    [[nodiscard]] bool has_unsaved() const { return !pending_.empty(); }

    /// To be called when the game has been replaced, while no save is under way.
    void follow_game();
    /// Answers the command's entry, or 0 if it gets none. `index` is its place among the commit's changes.
    EntryNumber record(CommandOrigin origin, const Outcome& outcome, std::size_t index);
    /// Answers the step's entry. `first_entry` is the rollback's, or 0 if it has none yet.
    EntryNumber record(std::vector<PendingRecord> step, PlayerId player, EntryNumber first_entry, std::size_t index);
    /// For an undo or a redo that was refused, and whose step has gone.
    void record_dropped_step(PlayerId player, const StepLink& link);

    /// While a rollback runs nothing is purged, and it is told of other commands.
    void watch(RollbackRun* rollback) { rollback_ = rollback; }
    /// Whether the history needs a commit, to purge it.
    [[nodiscard]] bool is_purge_due() const;
    /// `leading` is how many changes the commit has before those of its commands. `is_live` says that the clock follows
    /// real time.
    void add_to(Commit& commit, std::size_t leading, bool is_live);
    /// For a room with no store.
    void save_in_memory(Commit& commit, bool is_live);
    /// Once the commit has been saved, or has failed.
    void finish(bool is_saved);

private:
    static constexpr double most_motions_at_once = 2000;

    [[nodiscard]] bool allows_motion(std::size_t count, Timestamp time);
    [[nodiscard]] RecordHeader header_for(EntryNumber entry, std::string_view op, RecordKind kind);

    const World& world_;
    const Rules& rules_;
    std::function<Timestamp()> time_;
    std::unique_ptr<MemoryLog> memory_;
    HistoryLog* log_;
    std::shared_ptr<const Grid> grid_;
    std::vector<PendingRecord> pending_;
    EntryNumber last_entry_ = 0;
    EntryNumber last_saved_entry_ = 0;
    std::uint64_t recorded_clock_ = 0;
    double motion_allowance_ = most_motions_at_once;
    Timestamp motion_time_{};
    Timestamp last_time_{};
    RollbackRun* rollback_ = nullptr;
};

}  // namespace trowel
