#include "history/log_writer.hpp"

#include "history/log_scan.hpp"

namespace trowel {
namespace {

/// Longer blocks would share more values, but each commit writes the open one again and each search decodes some.
constexpr std::size_t full_block_bytes = 6000;
constexpr std::size_t full_block_weight = 2048;
constexpr std::uint64_t usual_purge_bytes = 256 << 10U;

/// A database adds headers to its rows, and leaves some of each page empty.
std::uint64_t bytes_on_disk(std::uint64_t bytes_of_rows) {
    return bytes_of_rows + bytes_of_rows / 6;
}

bool are_usual(const HistoryRules& rules) {
    return rules.keep_days == HistoryRules().keep_days && rules.keep_mib == HistoryRules().keep_mib;
}

/// Damage reads as nothing, so that the history goes on after it.
template <class Read>
auto unless_damaged(Read read) -> decltype(read()) {
    try {
        return read();
    } catch (const DamagedHistory&) {
        return {};
    }
}

}  // namespace

bool needs_purge(const LogExtent& extent, std::uint32_t game, HistoryRules rules, Timestamp now) {
    if (game != extent.limits.game && are_usual(rules)) {
        rules = {std::max(rules.keep_days, extent.limits.keep_days), std::max(rules.keep_mib, extent.limits.keep_mib)};
    }
    return extent.oldest && (!rules.is_kept() || *extent.oldest < horizon_of(rules, now) ||
                             static_cast<double>(extent.bytes) > rules.keep_mib * (1U << 20U));
}

Timestamp horizon_of(const HistoryRules& rules, Timestamp now) {
    return now - std::chrono::milliseconds(std::llround(rules.keep_days * 86'400'000));
}

void LogWriter::start(WritableLogRows& rows, Timestamp now, std::uint64_t clock) {
    if (unless_damaged([&] { return std::optional(LogState::read(rows)); }) == LogState()) {
        LogState{.begins = now, .first_clock = clock}.write(rows);
    }
}

void LogWriter::write(WritableLogRows& rows, const Commit& commit) {
    load(rows);
    const LogState before = state_;
    const HistoryCommit* history = commit.history.get();
    if ((history == nullptr || !history->rules.is_kept()) && !std::ranges::all_of(commit.changes, &Changes::empty)) {
        note_gap(rows);
    }
    if (history != nullptr) {
        if (!are_usual(history->rules) || history->game == state_.limits.game) {
            state_.limits = {history->game, history->rules.keep_days, history->rules.keep_mib};
        }
        reopen_block(rows, *history->grid);
        for (const PendingRecord& pending : history->records) {
            // A record of the clock alone may come in a commit that has no changes.
            const Changes none;
            const Changes& changes = pending.changes < commit.changes.size() ? commit.changes[pending.changes] : none;
            append(rows, record_of(pending, changes), *history->grid);
        }
        // Twice what was added, so that purging outruns any rate of edits.
        purge(rows, *history, history->may_purge ? usual_purge_bytes + 2 * (state_.bytes - before.bytes) : 0);
        if (std::exchange(open_->is_unsaved, false)) {
            rows.put(row_key(state_.open_block, RowKind::block), open_->writer.bytes());
        }
    }
    if (state_ != before) {
        state_.write(rows);
    }
}

LogExtent LogWriter::extent(const LogRows& rows) {
    load(rows);
    const LogSpan oldest = oldest_span(rows);
    const bool has_blocks = !oldest.empty() || state_.first_block < state_.open_block;
    return {has_blocks ? std::optional(oldest.latest) : std::nullopt, bytes_on_disk(state_.bytes), state_.limits};
}

void LogWriter::load(const LogRows& rows) {
    if (!std::exchange(is_loaded_, true)) {
        state_ = unless_damaged([&] { return LogState::read(rows); });
    }
}

void LogWriter::note_gap(const LogRows& rows) {
    if (std::exchange(state_.begins, std::nullopt)) {
        state_.last_gap = 1 + unless_damaged([&] { return last_entry_in(rows); });
    }
}

/// Writing the same records again gives the codecs the state that they had.
void LogWriter::reopen_block(const LogRows& rows, const Grid& grid) {
    if (open_) {
        return;
    }
    open_ = std::make_unique<OpenBlock>();
    const bool is_sound = unless_damaged([&] {
        std::optional<BlockReader> block = read_block(rows, state_.open_block);
        for (std::size_t index = 0; block && index < block->size(); ++index) {
            add_to_open_block(ref_to(block->record(index)), grid);
        }
        return true;
    });
    open_->is_unsaved = !is_sound;
    state_.begins = is_sound ? state_.begins : std::nullopt;
}

void LogWriter::append(WritableLogRows& rows, const LogRecordRef& record, const Grid& grid) {
    if (!state_.begins) {
        state_.begins = record.header.time;
        state_.first_clock = record.header.clock;
    }
    // A large record gets a block to itself, so that reading a small one never takes decoding it.
    if (record.header.ids.size() >= full_block_weight) {
        seal(rows);
    }
    add_to_open_block(record, grid);
    if (open_->writer.bytes().size() >= full_block_bytes || open_->weight >= full_block_weight) {
        seal(rows);
    }
}

void LogWriter::add_to_open_block(const LogRecordRef& record, const Grid& grid) {
    open_->writer.append(record);
    open_->summary.add(record, grid);
    open_->weight += 1 + record.header.ids.size();
    open_->is_unsaved = true;
}

void LogWriter::seal(WritableLogRows& rows) {
    if (open_->weight == 0) {
        return;
    }
    const BlockNumber block = state_.open_block++;
    rows.put(row_key(block, RowKind::block), open_->writer.bytes());
    state_.bytes += open_->writer.bytes().size() + open_->summary.write(rows, {block});
    state_.last_sealed = open_->summary.span().last_entry;
    open_ = std::make_unique<OpenBlock>();
    if (state_.open_block % blocks_in_segment == 0) {
        summarize_segment(rows, block);
    }
}

/// If one of its blocks is damaged the segment gets no summary, and a search that comes to it reports the damage.
void LogWriter::summarize_segment(WritableLogRows& rows, BlockNumber last) {
    state_.bytes += unless_damaged([&] {
        SummaryBuilder segment;
        for (BlockNumber block = std::max(state_.first_block, last + 1 - blocks_in_segment); block <= last; ++block) {
            segment.add(Summary(rows, {block}));
        }
        return segment.write(rows, {last, true});
    });
}

void LogWriter::purge(WritableLogRows& rows, const HistoryCommit& commit, std::uint64_t most_bytes) {
    for (std::uint64_t purged = 0;
         purged < most_bytes && needs_purge(extent(rows), commit.game, commit.rules, commit.now);) {
        if (state_.first_block == state_.open_block) {
            seal(rows);
        }
        purged += purge_oldest(rows);
    }
}

std::uint64_t LogWriter::purge_oldest(WritableLogRows& rows) {
    const LogSpan span = oldest_span(rows);
    std::uint64_t bytes = 0;
    for (int kind = 0; kind < row_kind_count; ++kind) {
        bytes += rows.erase(row_key(state_.first_block, static_cast<RowKind>(kind)));
    }
    oldest_.reset();
    ++state_.first_block;
    state_.bytes = state_.first_block < state_.open_block ? state_.bytes - std::min(bytes, state_.bytes) : 0;
    state_.purged_through = std::max(state_.purged_through, span.last_entry);
    if (state_.begins && span.latest >= *state_.begins) {
        state_.begins = span.latest;
        state_.first_clock = span.last_clock;
    }
    return std::max<std::uint64_t>(bytes, full_block_bytes / 8);
}

LogSpan LogWriter::oldest_span(const LogRows& rows) {
    if (state_.first_block == state_.open_block) {
        return open_ ? open_->summary.span() : unless_damaged([&] { return span_of_block(rows, state_.open_block); });
    }
    if (!oldest_) {
        oldest_ = unless_damaged([&] { return Summary(rows, {state_.first_block}).span(); });
    }
    return *oldest_;
}

}  // namespace trowel
