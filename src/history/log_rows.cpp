#include "history/log_rows.hpp"

#include "history/block.hpp"

namespace trowel {
namespace {

constexpr std::uint64_t state_key = 0;

}  // namespace

LogState LogState::read(const LogRows& rows) {
    LogState state;
    const std::optional<wire::Bytes> row = rows.get(state_key);
    if (!row) {
        return state;
    }
    wire::Reader reader(*row);
    std::optional<std::uint64_t> time;
    wire::read(reader, state.first_block, state.open_block, state.last_sealed, state.purged_through, state.bytes, time,
               state.first_clock, state.last_gap, state.limits.game, state.limits.keep_days, state.limits.keep_mib);
    // The limit is some terabytes of blocks, and keeps a damaged number from making a search endless.
    constexpr BlockNumber most_blocks = 1U << 30U;
    const bool has_limits = state.limits.keep_days >= 0 && state.limits.keep_days <= 1e6 && state.limits.keep_mib >= 0;
    if (!reader.finished() || !has_limits || state.open_block - state.first_block > most_blocks ||
        std::max({state.open_block, state.first_clock, time.value_or(0)}) > max_clock) {
        throw DamagedHistory();
    }
    state.begins = time ? std::optional(Timestamp(std::chrono::milliseconds(*time))) : std::nullopt;
    return state;
}

void LogState::write(WritableLogRows& rows) const {
    wire::Writer writer;
    std::optional<std::uint64_t> time;
    if (begins) {
        time = static_cast<std::uint64_t>(begins->time_since_epoch().count());
    }
    wire::write(writer, first_block, open_block, last_sealed, purged_through, bytes, time, first_clock, last_gap,
                limits.game, limits.keep_days, limits.keep_mib);
    rows.put(state_key, writer.bytes_so_far());
}

}  // namespace trowel
