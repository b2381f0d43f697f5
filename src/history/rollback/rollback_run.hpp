#pragma once

#include "history/pending_record.hpp"
#include "history/rollback/misfits.hpp"
#include "history/rollback/rollback_reader.hpp"
#include "history/rollback/rollback_tally.hpp"

#include <deque>
#include <set>

namespace trowel {

/// What one commit of a rollback wrote.
struct RollbackStep {
    /// Each has its `reversal`, and its place among the transaction's changes.
    std::vector<PendingRecord> records{};
    std::vector<Edit> edits{};
};

/// Takes back what a `RollbackReader` gives it, a few thousand objects at a time. After each step the world is sound.
///
/// Once a change of an object is left alone, so are all its older ones. A change that only does not fit is tried again
/// at the end, since older ones may have made room for it. So a second rollback finds nothing more to do.
class RollbackRun {
public:
    RollbackRun(PlayerId player, bool wants_preview) : player_(player), tally_(wants_preview) {}

    void add(RollbackBatch batch);
    /// To be told of other commands' changes while it runs.
    void notice(const Changes& changes);

    [[nodiscard]] bool wants_more() const;
    [[nodiscard]] bool can_step() const { return current_ || !queue_.empty() || (has_all_ && !set_aside_.empty()); }
    [[nodiscard]] bool is_done() const { return has_all_ && !can_step(); }

    [[nodiscard]] RollbackStep step(const Game& game, Transaction& transaction);
    [[nodiscard]] RollbackReport report() const;

private:
    /// A record that is being taken back, in slices if it is large.
    struct Progress {
        std::shared_ptr<const LogRecord> record;
        std::vector<Unit> pending{};   ///< The last are the next to be tried.
        std::vector<Unit> deferred{};  ///< They did not fit while others were still pending.
        std::size_t pass_size = 0;     ///< How many were pending when `deferred` was last emptied.
        bool has_remainder = false;    ///< Whether the unit with no id is still to come.
        bool has_skips = false;
    };

    /// What one step works with.
    struct StepState {
        const Game& game;
        Transaction& transaction;
        RollbackStep step{};
        std::size_t work = 0;  ///< In units.
    };

    void retry_misfits();
    void settle_vanished(StepState& state);
    void start_next(StepState& state);
    void note_unwritten_balances(const LogRecord& record);
    void advance(StepState& state, Progress& progress);
    void take_back(StepState& state, Progress& progress, std::vector<Unit> units, bool is_final);
    /// Adds the edits of the units that are as the record left them, and answers why the others are not.
    [[nodiscard]] Misfits plan_edits(const World& world, const LogRecord& record, std::span<const Unit> units,
                                     Plan& plan) const;
    /// Takes the faulty units out of `units` and the plan, to be skipped or else tried again later in the record.
    void leave_out(Progress& progress, std::vector<Unit>& units, Plan& plan, const Misfits& faults, bool defers);
    /// Whether a newer change of the same thing has been left alone for good.
    [[nodiscard]] bool is_behind_skip(const LogRecord& record, const Unit& unit) const;
    void write(StepState& state, const LogRecord& record, std::span<const Unit> units, Plan plan);
    void skip(Progress& progress, const Unit& unit, SkipReason why);

    PlayerId player_;
    RollbackTally tally_;
    std::deque<RollbackWork> queue_;
    std::size_t queued_units_ = 0;
    std::optional<Progress> current_;
    bool has_all_ = false;
    std::optional<Timestamp> cut_off_at_;
    IdSet touched_;
    IdSet overtaken_;
    std::set<std::string> overtaken_subjects_;  ///< The same, for what is no object.
    Misfits misfits_;
    std::vector<RollbackWork> set_aside_;  ///< The units of the misfits, newest first.
    bool has_progressed_ = false;          ///< Whether anything has been taken back since the first was set aside.
    bool is_retrying_ = false;
    std::set<TraitKey> unwritten_balances_;  ///< As they were before the oldest record so far.
};

}  // namespace trowel
