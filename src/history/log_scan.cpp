#include "history/log_scan.hpp"

namespace trowel {

std::optional<BlockReader> read_block(const LogRows& rows, BlockNumber block) {
    std::optional<wire::Bytes> bytes = rows.get(row_key(block, RowKind::block));
    return bytes ? std::optional<BlockReader>(std::move(*bytes)) : std::nullopt;
}

LogSpan span_of_block(const LogRows& rows, BlockNumber block) {
    LogSpan span;
    const std::optional<BlockReader> records = read_block(rows, block);
    for (std::size_t index = 0; records && index < records->size(); ++index) {
        const RecordHeader& header = records->header(index);
        span.append({header.entry, header.entry, header.time, header.time, header.clock});
    }
    return span;
}

EntryNumber last_entry_in(const LogRows& rows) {
    const LogState state = LogState::read(rows);
    try {
        return std::max({state.last_sealed, state.last_gap, span_of_block(rows, state.open_block).last_entry});
    } catch (const DamagedHistory&) {
        // Past any number that the open block can have had.
        constexpr EntryNumber most_entries_in_block = 4096;
        return state.last_sealed + most_entries_in_block;
    }
}

LogScan::LogScan(const LogState& state, Order order, Wanted wanted)
    : order_(order),
      wanted_(std::move(wanted)),
      open_block_(state.open_block),
      first_(state.first_block),
      end_(state.open_block + 1) {}

std::optional<BlockReader> LogScan::next(const LogRows& rows) {
    while (first_ < end_) {
        block_ = order_ == Order::oldest_first ? first_ : end_ - 1;
        const BlockNumber place = block_ % blocks_in_segment;
        const BlockNumber segment = block_ - place + blocks_in_segment - 1;
        if (segment < open_block_ && segment != wanted_segment_ && !wanted_(Summary(rows, {segment, true}))) {
            pass(order_ == Order::oldest_first ? blocks_in_segment - place : place + 1);
            continue;
        }
        wanted_segment_ = segment;
        pass(1);
        if (block_ == open_block_ || wanted_(Summary(rows, {block_}))) {
            if (std::optional<BlockReader> records = read_block(rows, block_)) {
                return records;
            }
            if (block_ != open_block_) {
                throw DamagedHistory();
            }
        }
    }
    return std::nullopt;
}

void LogScan::pass(BlockNumber count) {
    if (order_ == Order::oldest_first) {
        first_ += count;
    } else {
        end_ -= count;
    }
}

std::optional<RecordHeader> find_latest(const LogRows& rows, LogScan::Wanted wanted,
                                        const std::function<bool(const RecordHeader&)>& matches) {
    std::optional<RecordHeader> found;
    LogScan(LogState::read(rows), LogScan::Order::newest_first, std::move(wanted))
        .for_each_record(rows, [&](const BlockReader& block, std::size_t index) {
            found = matches(block.header(index)) ? std::optional(block.header(index)) : std::nullopt;
            return !found;
        });
    return found;
}

LogScan::Wanted covering(EntryNumber entry) {
    return [entry](const Summary& summary) {
        return summary.span().first_entry <= entry && entry <= summary.span().last_entry;
    };
}

}  // namespace trowel
