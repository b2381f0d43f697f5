#pragma once

#include "history/block.hpp"
#include "history/history_log.hpp"
#include "history/pending_record.hpp"
#include "history/summary.hpp"

#include <trowel/world/store.hpp>

namespace trowel {

/// Whether a game's rules have no room for the oldest block. Another game that has only the usual limits, as when a
/// command is given no game by mistake, purges nothing that the world's own game would keep.
[[nodiscard]] bool needs_purge(const LogExtent& extent, std::uint32_t game, HistoryRules rules, Timestamp now);
/// The time of the oldest entries that the rules keep.
[[nodiscard]] Timestamp horizon_of(const HistoryRules& rules, Timestamp now);

/// Appends each commit's records to a history, and purges a little of it. It remembers what it has written, so after a
/// commit that fails it must be replaced.
class LogWriter {
public:
    /// Gives a world that has no history an empty one, which begins now.
    static void start(WritableLogRows& rows, Timestamp now, std::uint64_t clock);

    /// Within the commit's own transaction. Damage to the history fails no commit.
    void write(WritableLogRows& rows, const Commit& commit);
    /// As of the last write, or else as the rows have it.
    [[nodiscard]] LogExtent extent(const LogRows& rows);

private:
    struct OpenBlock {
        BlockWriter writer;
        SummaryBuilder summary;
        std::size_t weight = 0;  ///< How many records and ids it has.
        bool is_unsaved = false;
    };

    void load(const LogRows& rows);
    void note_gap(const LogRows& rows);
    void reopen_block(const LogRows& rows, const Grid& grid);
    void append(WritableLogRows& rows, const LogRecordRef& record, const Grid& grid);
    void add_to_open_block(const LogRecordRef& record, const Grid& grid);
    void seal(WritableLogRows& rows);
    void summarize_segment(WritableLogRows& rows, BlockNumber last);
    void purge(WritableLogRows& rows, const HistoryCommit& commit, std::uint64_t most_bytes);
    std::uint64_t purge_oldest(WritableLogRows& rows);
    [[nodiscard]] LogSpan oldest_span(const LogRows& rows);

    bool is_loaded_ = false;
    LogState state_;
    std::unique_ptr<OpenBlock> open_;  ///< Null until there is a grid to summarize it by.
    std::optional<LogSpan> oldest_;    ///< Of the first block, once that has been sealed and looked at.
};

}  // namespace trowel
