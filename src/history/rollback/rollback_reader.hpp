#pragma once

#include "history/log_scan.hpp"
#include "history/record_filter.hpp"
#include "history/rollback/units.hpp"

#include <trowel/history/rollback.hpp>

namespace trowel {

/// The next stretch of what a rollback is to take back.
struct RollbackBatch {
    std::vector<RollbackWork> work{};  ///< Newest first.
    std::vector<ObjectId> touched{};   ///< The objects whose traits were changed by entries that are to stay.
    bool is_last = false;
    std::optional<Timestamp> cut_off_at{};  ///< As `RollbackReport` has it.
};

/// `invalid` unless the request picks something, and in one way.
[[nodiscard]] std::optional<Refusal> check_rollback(const RollbackRequest& request);

/// Reads what a rollback is to take back, newest first, and leaves out what an earlier rollback has taken back already.
/// It needs no world, so it can run on another thread. Nothing may be purged meanwhile.
class RollbackReader {
public:
    /// Entries from before the `horizon` count as purged.
    RollbackReader(const RollbackRequest& request, std::shared_ptr<const Grid> grid, Timestamp horizon);
    RollbackReader(const RollbackReader&) = delete;
    RollbackReader& operator=(const RollbackReader&) = delete;

    /// `invalid` if the history lacks the entry. Throws `std::runtime_error` if the rows cannot be read.
    [[nodiscard]] Result<RollbackBatch> next(const LogRows& rows);

private:
    [[nodiscard]] std::optional<Refusal> start(const LogRows& rows);
    void note_cut_off(const LogRows& rows, const LogState& state);
    [[nodiscard]] bool may_select(const Summary& summary) const;
    [[nodiscard]] bool is_selected(const RecordHeader& header) const;
    /// Answers how many units it added.
    std::size_t take(const std::shared_ptr<BlockReader>& block, std::size_t index, RollbackBatch& batch);
    [[nodiscard]] std::vector<Unit> selected_units(const LogRecord& record) const;
    void note_reversal(const Reversal& reversal);

    RecordFilter filter_;
    Timestamp since_;  ///< As it was asked for.
    Timestamp horizon_;
    std::optional<Timestamp> cut_off_at_;
    EntryNumber entry_;
    bool is_of_rollback_ = false;  ///< Whether `entry_` is the first entry of a rollback.
    std::optional<LogScan> scan_;
    /// Kept until their work is done, since freeing on one thread what another has allocated makes both wait.
    std::vector<std::shared_ptr<BlockReader>> blocks_;
    /// For each unit that a later rollback has reversed, whether it is now taken back.
    std::map<std::pair<EntryNumber, ObjectId>, bool> reversed_;
};

}  // namespace trowel
