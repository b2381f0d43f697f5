#include "history/rollback/rollback_reader.hpp"

#include "history/search.hpp"

namespace trowel {
namespace {

constexpr std::size_t units_in_batch = 8000;

HistoryFilter within_horizon(HistoryFilter filter, Timestamp horizon) {
    filter.since = std::max(filter.since.value_or(horizon), horizon);
    return filter;
}

}  // namespace

std::optional<Refusal> check_rollback(const RollbackRequest& request) {
    const auto& [player, id, box, since, until, op] = request.filter;
    const bool has_filter = player || id != ObjectId::none || box || since || until || !op.empty();
    if (has_filter == (request.entry != 0)) {
        return Refusal(Reason::invalid, request.entry == 0 ? "Say what to roll back, by a filter or an entry"
                                                           : "Give filters or an entry, not both");
    }
    if (op == rollback_op) {
        return Refusal(Reason::invalid, "A rollback is rolled back by its entry");
    }
    return check_query({.filter = request.filter});
}

RollbackReader::RollbackReader(const RollbackRequest& request, std::shared_ptr<const Grid> grid, Timestamp horizon)
    : filter_(within_horizon(request.filter, horizon), std::nullopt, std::move(grid)),
      since_(request.filter.since.value_or(Timestamp())),
      horizon_(horizon),
      entry_(request.entry) {}

Result<RollbackBatch> RollbackReader::next(const LogRows& rows) {
    if (const std::optional<Refusal> refusal = scan_ ? std::nullopt : start(rows)) {
        return *refusal;
    }
    std::erase_if(blocks_, [](const auto& block) { return block.use_count() == 1; });
    RollbackBatch batch{.cut_off_at = cut_off_at_};
    for (std::size_t size = 0; size < units_in_batch && !batch.is_last;) {
        std::optional<BlockReader> block = scan_ ? scan_->next(rows) : std::nullopt;
        batch.is_last = !block;
        const auto shared = block ? std::make_shared<BlockReader>(std::move(*block)) : nullptr;
        for (std::size_t index = shared ? shared->size() : 0; index-- > 0;) {
            size += take(shared, index, batch);
        }
        if (shared.use_count() > 1) {
            blocks_.push_back(shared);
        }
    }
    return batch;
}

std::optional<Refusal> RollbackReader::start(const LogRows& rows) {
    if (entry_ != 0) {
        const std::optional<RecordHeader> found = find_latest(rows, covering(entry_), [&](const RecordHeader& header) {
            return header.entry == entry_ && filter_.matches(header);
        });
        if (!found) {
            return Refusal(Reason::invalid, "The history has no entry " + std::to_string(entry_));
        }
        is_of_rollback_ = found->reversal.has_value();
        entry_ = found->reversal ? found->reversal->part_of : entry_;
    }
    const LogState state = LogState::read(rows);
    note_cut_off(rows, state);
    LogScan oldest(state, LogScan::Order::oldest_first, [this](const Summary& summary) { return may_select(summary); });
    if (oldest.next(rows)) {
        scan_.emplace(state, LogScan::Order::newest_first, [this](const Summary& summary) {
            return summary.has_op(rollback_op) || summary.has_trait_changes() || may_select(summary);
        });
        scan_->stop_at(oldest.block());
    }
    return std::nullopt;
}

void RollbackReader::note_cut_off(const LogRows& rows, const LogState& state) {
    const LogSpan oldest = state.first_block < state.open_block ? Summary(rows, {state.first_block}).span()
                                                                : span_of_block(rows, state.open_block);
    const bool has_lost = state.purged_through > 0 || state.last_gap > 0;
    const Timestamp kept_since = std::max(has_lost ? state.begins.value_or(horizon_) : Timestamp(),
                                          oldest.earliest < horizon_ ? horizon_ : Timestamp());
    cut_off_at_ = entry_ == 0 && since_ < kept_since ? std::optional(kept_since) : std::nullopt;
}

bool RollbackReader::may_select(const Summary& summary) const {
    if (is_of_rollback_) {
        return summary.span().last_entry >= entry_ && summary.has_op(rollback_op);
    }
    return entry_ != 0 ? covering(entry_)(summary) : summary.may_match(filter_.filter());
}

/// Who opened a door or knocked a part over has built nothing, so a player's rollback leaves those.
bool RollbackReader::is_selected(const RecordHeader& header) const {
    if (header.reversal) {
        return is_of_rollback_ && header.reversal->part_of == entry_;
    }
    const HistoryFilter& filter = filter_.filter();
    const bool is_passed_over = header.kind == RecordKind::motion && filter.player && filter.op.empty();
    return (entry_ == 0 || header.entry == entry_) && !is_passed_over && filter_.matches(header);
}

std::size_t RollbackReader::take(const std::shared_ptr<BlockReader>& block, std::size_t index, RollbackBatch& batch) {
    const RecordHeader& header = block->header(index);
    while (!reversed_.empty() && reversed_.rbegin()->first.first > header.entry) {
        reversed_.erase(std::prev(reversed_.end()));
    }
    if (is_selected(header) && (!filter_.is_spatial() || filter_.matches_any_id(block->record(index)))) {
        const std::shared_ptr<const LogRecord> record(block, &block->record(index));
        std::vector<Unit> units = selected_units(*record);
        const std::size_t count = units.size();
        if (count > 0) {
            const bool is_only_unit = count == 1 && record->header.ids.size() == 1 && record->others.empty();
            batch.work.push_back({record, is_only_unit ? std::vector<Unit>() : std::move(units)});
        }
        return count;
    }
    if (header.reversal) {
        note_reversal(*header.reversal);
    } else if (header.changes_traits && header.op != timer_op) {
        batch.touched.insert(batch.touched.end(), header.ids.begin(), header.ids.end());
    }
    return 0;
}

std::vector<Unit> RollbackReader::selected_units(const LogRecord& record) const {
    const std::optional<Reversal>& own = record.header.reversal;
    const EntryNumber origin = own ? own->origin : record.header.entry;
    const auto is_reversed = [&](const Unit& unit) {
        const auto later = reversed_.find({origin, own && stands_for_others(record) ? own->units.front() : unit.id});
        return later != reversed_.end() && later->second != (own && own->is_inverse);
    };
    std::vector<Unit> units = units_of(record);
    if (!shared_payments_of(record).empty()) {
        return std::ranges::any_of(units, is_reversed) ? std::vector<Unit>() : units;
    }
    const auto is_picked = [&](const Unit& unit) {
        return unit.id == ObjectId::none || filter_.matches(record, unit.id);
    };
    if (filter_.picks_objects() && !std::ranges::all_of(units, is_picked)) {
        std::erase_if(units, [&](const Unit& unit) { return unit.id == ObjectId::none || !is_picked(unit); });
    }
    std::erase_if(units, is_reversed);
    return units;
}

/// Rollbacks are met newest first, so the first to be noted for a unit is the one that counts.
void RollbackReader::note_reversal(const Reversal& reversal) {
    if (entry_ == 0 || is_of_rollback_ || reversal.origin == entry_) {
        for (const ObjectId id : reversal.units) {
            reversed_.try_emplace({reversal.origin, id}, reversal.is_inverse);
        }
    }
}

}  // namespace trowel
