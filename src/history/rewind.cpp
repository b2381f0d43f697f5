#include "history/rewind.hpp"

#include "history/log_scan.hpp"
#include "world/internals.hpp"
#include "world/soundness.hpp"

namespace trowel {

std::optional<std::string> rewind(World& world, const LogRows& rows, Timestamp time) {
    const LogState state = LogState::read(rows);
    if (!state.begins || time < *state.begins) {
        return state.begins ? "its history goes back only to " + format_time(*state.begins) : "it has no history";
    }
    bool has_gone_back = false;
    std::uint64_t clock_then = state.first_clock;
    LogScan all(state, LogScan::Order::newest_first, [](const Summary& /*any*/) { return true; });
    all.for_each_record(rows, [&](BlockReader& block, std::size_t index) {
        if (block.header(index).time <= time) {
            clock_then = block.header(index).clock;
            return false;
        }
        const Writes writes = block.record(index).changes().backward();
        WorldInternals::commit_unchecked(world, writes);
        if (find_conflict(world, writes)) {
            throw DamagedHistory();
        }
        has_gone_back = true;
        return true;
    });
    world.set_clock(has_gone_back ? clock_then : world.clock());
    return std::nullopt;
}

}  // namespace trowel
