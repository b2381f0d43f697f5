#pragma once

#include "history/key_runs.hpp"
#include "history/log_record.hpp"
#include "history/log_rows.hpp"

namespace trowel {

/// The entries and the times that some records cover.
struct LogSpan {
    EntryNumber first_entry = ~EntryNumber{0};
    EntryNumber last_entry = 0;
    Timestamp earliest = Timestamp::max();
    Timestamp latest{};
    std::uint64_t last_clock = 0;

    [[nodiscard]] bool empty() const { return first_entry > last_entry; }
    void append(const LogSpan& later);
};

/// The space that an object takes where it stands: for a grid piece its slots. It is empty for a stored piece.
[[nodiscard]] Bounds space_taken_by(ObjectRef object, const Grid& grid);
[[nodiscard]] Bounds space_taken_by(const Area& area);

/// Which rows summarize a block, or a whole segment.
struct SummaryPlace {
    BlockNumber block = 0;
    bool is_segment = false;

    /// `kind` is one of a block's summaries.
    [[nodiscard]] std::uint64_t key_of(RowKind kind) const;
};

/// A summary that has been saved. Each row is read when it is first needed. Throws `DamagedHistory`.
class Summary {
public:
    Summary(const LogRows& rows, SummaryPlace place);

    [[nodiscard]] const LogSpan& span() const { return span_; }
    // These may answer true for what is not there.
    [[nodiscard]] bool has_op(std::string_view op) const;
    [[nodiscard]] bool has_player(PlayerId player) const;
    [[nodiscard]] bool has_undo_step_of(PlayerId player) const;
    [[nodiscard]] bool has_trait_changes() const;
    [[nodiscard]] bool has_id(ObjectId id) const;
    [[nodiscard]] bool reaches_into(const Bounds& box) const;
    [[nodiscard]] bool may_match(const HistoryFilter& filter) const;

private:
    friend class SummaryBuilder;

    [[nodiscard]] wire::Bytes row(RowKind kind) const;

    const LogRows& rows_;
    SummaryPlace place_;
    LogSpan span_;
    wire::Bytes authors_;
};

class SummaryBuilder {
public:
    [[nodiscard]] const LogSpan& span() const { return span_; }

    void add(const LogRecordRef& record, const Grid& grid);
    void add(const Summary& summary);
    /// Answers how many bytes it wrote.
    std::size_t write(WritableLogRows& rows, SummaryPlace place);

private:
    void add_tiles(const Bounds& bounds);

    LogSpan span_;
    KeyRuns authors_;
    KeyRuns tiles_;
    KeyRuns ids_;
};

}  // namespace trowel
