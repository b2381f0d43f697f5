#include "history/key_runs.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace trowel {
namespace {

constexpr std::size_t runs_in_group = 64;

/// Calls `visit` with the runs of the groups that meet the range, until it answers false. False if the set is damaged.
template <class Visit>
bool for_each_run(wire::ByteView set, KeyRun range, Visit visit) {
    wire::Reader groups(set);
    for (std::uint64_t floor = 0; !groups.finished() && groups.ok() && floor <= range.last;) {
        const std::uint64_t end = floor + groups.varint<std::uint64_t>();
        wire::Reader runs(groups.bytes());
        while (end > range.first && !runs.finished()) {
            const KeyRun run = read_run(runs, floor);
            if (!runs.ok() || !visit(run)) {
                return runs.ok();
            }
        }
        floor = end;
    }
    return groups.ok();
}

}  // namespace

void KeyRuns::add(KeyRun run) {
    // The objects of a large edit go to and fro among a few tiles.
    constexpr std::size_t runs_looked_at = 4;
    const auto holds_start = [&](KeyRun other) { return run.first >= other.first && run.first <= other.last + 1; };
    const auto latest_first = runs_ | std::views::reverse | std::views::take(runs_looked_at);
    if (const auto found = std::ranges::find_if(latest_first, holds_start); found != latest_first.end()) {
        (*found).last = std::max((*found).last, run.last);
    } else {
        runs_.push_back(run);
    }
}

bool KeyRuns::add_encoded(wire::ByteView bytes) {
    return for_each_run(bytes, {0, ~std::uint64_t{0}}, [&](KeyRun run) {
        add(run);
        return true;
    });
}

wire::Bytes KeyRuns::encode() {
    std::vector<KeyRun> gathered = std::exchange(runs_, {});
    std::ranges::sort(gathered, {}, &KeyRun::first);
    std::ranges::for_each(gathered, [&](KeyRun run) { add(run); });
    wire::Writer groups;
    std::uint64_t floor = 0;
    for (std::size_t first = 0; first < runs_.size(); first += runs_in_group) {
        const std::uint64_t start = floor;
        wire::Writer runs;
        for (const KeyRun run : std::span(runs_).subspan(first, std::min(runs_in_group, runs_.size() - first))) {
            write_run(runs, run, floor);
        }
        groups.varint(floor - start);
        groups.bytes(runs.take());
    }
    return groups.take();
}

bool has_key_in(wire::ByteView set, KeyRun range, const std::function<bool(KeyRun)>& accepts) {
    bool is_found = false;
    const bool is_sound = for_each_run(set, range, [&](KeyRun run) {
        is_found = run.last >= range.first && run.first <= range.last && (!accepts || accepts(run));
        return !is_found && run.last < range.last;
    });
    return is_found || !is_sound;
}

void write_run(wire::Writer& writer, KeyRun run, std::uint64_t& floor) {
    writer.varint(2 * (run.first - floor) + (run.last > run.first ? 1 : 0));
    if (run.last > run.first) {
        writer.varint(run.last - run.first);
    }
    floor = run.last + 1;
}

KeyRun read_run(wire::Reader& reader, std::uint64_t& floor) {
    constexpr std::uint64_t longest_step = std::uint64_t{1} << 56U;
    const auto step = reader.varint<std::uint64_t>(longest_step);
    const std::uint64_t first = floor + step / 2;
    floor = first + (step % 2 == 1 ? reader.varint<std::uint64_t>(longest_step) : 0) + 1;
    return {first, floor - 1};
}

}  // namespace trowel
