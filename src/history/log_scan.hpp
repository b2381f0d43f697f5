#pragma once

#include "history/block.hpp"
#include "history/summary.hpp"

// Finding records in a history. All of this throws `DamagedHistory`.
namespace trowel {

/// Nothing if the block has no row, as the open one has not while it is empty.
[[nodiscard]] std::optional<BlockReader> read_block(const LogRows& rows, BlockNumber block);
[[nodiscard]] LogSpan span_of_block(const LogRows& rows, BlockNumber block);
/// 0 if there has never been one.
[[nodiscard]] EntryNumber last_entry_in(const LogRows& rows);

/// Goes through the blocks that may have what is wanted, and passes over the others by their summaries.
class LogScan {
public:
    using Wanted = std::function<bool(const Summary&)>;

    enum class Order : std::uint8_t { newest_first, oldest_first };

    LogScan(const LogState& state, Order order, Wanted wanted);

    /// Leaves out the blocks before this one.
    void stop_at(BlockNumber block) { first_ = std::max(first_, block); }
    /// Nothing at the end. The rows may be of a later commit than the state, unless that purged any.
    [[nodiscard]] std::optional<BlockReader> next(const LogRows& rows);
    /// The block that `next` gave last.
    [[nodiscard]] BlockNumber block() const { return block_; }

    /// Calls `visit(block, index)` on each record of those blocks in order, until it answers false.
    template <class Visit>
    void for_each_record(const LogRows& rows, Visit visit) {
        while (std::optional<BlockReader> block = next(rows)) {
            for (std::size_t step = 0; step < block->size(); ++step) {
                if (!visit(*block, order_ == Order::oldest_first ? step : block->size() - 1 - step)) {
                    return;
                }
            }
        }
    }

private:
    /// Takes blocks off the end that the scan is at.
    void pass(BlockNumber count);

    Order order_;
    Wanted wanted_;
    BlockNumber open_block_;
    // What is left.
    BlockNumber first_;
    BlockNumber end_;
    BlockNumber block_ = 0;
    std::optional<BlockNumber> wanted_segment_;
};

/// The latest record for which `matches` holds, among the blocks that are wanted.
[[nodiscard]] std::optional<RecordHeader> find_latest(const LogRows& rows, LogScan::Wanted wanted,
                                                      const std::function<bool(const RecordHeader&)>& matches);
/// Whether a summary may cover the entry.
[[nodiscard]] LogScan::Wanted covering(EntryNumber entry);

}  // namespace trowel
