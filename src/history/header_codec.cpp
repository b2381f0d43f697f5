#include "history/header_codec.hpp"

#include "history/key_runs.hpp"

#include <utility>

namespace trowel {
namespace {

/// The numbers are saved.
enum HeaderFlag : std::uint16_t {
    has_one_id = 1U << 0U,
    has_same_player = 1U << 1U,
    has_same_clock = 1U << 2U,
    changes_object_traits = 1U << 3U,
    has_step = 1U << 4U,
    is_undone_step = 1U << 5U,
    has_other_steps = 1U << 6U,
    has_team = 1U << 7U,
    has_reversal = 1U << 8U,
    is_inverse_reversal = 1U << 9U,
    has_own_units = 1U << 10U,
};

/// Far more than any command changes, and little enough to hold.
constexpr std::size_t most_ids_in_record = 100'000'000;

unsigned flag_if(bool condition, HeaderFlag flag) {
    return condition ? unsigned{flag} : 0U;
}

unsigned flags_of(const RecordHeader& header) {
    const std::optional<StepLink>& step = header.step;
    const std::optional<Reversal>& reversal = header.reversal;
    return flag_if(header.ids.size() == 1, has_one_id) | flag_if(header.changes_traits, changes_object_traits) |
           flag_if(step.has_value(), has_step) | flag_if(step && step->is_undone, is_undone_step) |
           flag_if(step && step->other.count > 0, has_other_steps) |
           flag_if(step && step->team != TeamId::none, has_team) | flag_if(reversal.has_value(), has_reversal) |
           flag_if(reversal && reversal->is_inverse, is_inverse_reversal) |
           flag_if(reversal && reversal->units != header.ids, has_own_units);
}

void write_step(wire::Writer& writer, const StepLink& step, EntryNumber entry) {
    wire::write(writer, entry - step.below.entry, step.below.count);
    if (step.other.count > 0) {
        wire::write(writer, entry - step.other.entry, step.other.count);
    }
    if (step.team != TeamId::none) {
        writer.varint(step.team);
    }
}

StepLink read_step(wire::Reader& reader, EntryNumber entry, unsigned flags) {
    const auto read_saved = [&] {
        const EntryNumber top = entry - reader.varint<EntryNumber>(entry);
        return SavedSteps{top, reader.varint<std::uint32_t>()};
    };
    StepLink step{.is_undone = (flags & is_undone_step) != 0, .below = read_saved()};
    step.other = (flags & has_other_steps) != 0 ? read_saved() : SavedSteps();
    step.team = (flags & has_team) != 0 ? reader.varint<TeamId>() : TeamId::none;
    return step;
}

}  // namespace

void HeaderCodec::write(wire::Writer& writer, const RecordHeader& header) {
    const unsigned flags = flags_of(header) | flag_if(header.player == player_, has_same_player) |
                           flag_if(header.clock == clock_, has_same_clock);
    forms_.write(writer, {header.op, header.verb, static_cast<std::uint8_t>(header.kind), flags,
                          header.entry - std::exchange(entry_, header.entry)});
    const auto time = static_cast<std::uint64_t>(header.time.time_since_epoch().count());
    writer.zigzag_delta(std::exchange(time_, time), time);
    if (header.player != player_) {
        writer.varint(player_ = header.player);
    }
    if (header.clock != clock_) {
        writer.zigzag_delta(std::exchange(clock_, header.clock), header.clock);
    }
    if (header.ids.size() == 1) {
        const auto id = static_cast<std::uint64_t>(header.ids.front());
        writer.zigzag_delta(std::exchange(id_, id), id);
    } else {
        write_ids(writer, header.ids);
    }
    if (header.step) {
        write_step(writer, *header.step, header.entry);
    }
    if (header.reversal) {
        write_reversal(writer, header, *header.reversal);
    }
}

RecordHeader HeaderCodec::read(wire::Reader& reader) {
    const auto& [op, verb, kind, flags, growth] = forms_.read(reader);
    reader.require(kind <= static_cast<std::uint8_t>(RecordKind::internal));
    entry_ += growth;
    time_ = reader.zigzag_delta(time_);
    player_ = (flags & has_same_player) != 0 ? player_ : reader.varint<PlayerId>();
    clock_ = (flags & has_same_clock) != 0 ? clock_ : reader.zigzag_delta(clock_);
    reader.require(clock_ <= max_clock && time_ <= max_clock);
    RecordHeader header{.entry = entry_,
                        .time = Timestamp(std::chrono::milliseconds(static_cast<std::int64_t>(time_))),
                        .clock = clock_,
                        .player = player_,
                        .op = op,
                        .verb = verb,
                        .kind = static_cast<RecordKind>(kind),
                        .changes_traits = (flags & changes_object_traits) != 0,
                        .ids = read_ids(reader, (flags & has_one_id) != 0)};
    if ((flags & has_step) != 0) {
        header.step = read_step(reader, entry_, flags);
    }
    if ((flags & has_reversal) != 0) {
        header.reversal = read_reversal(reader, header, flags);
    }
    return header;
}

void HeaderCodec::write_ids(wire::Writer& writer, std::span<const ObjectId> ids) {
    writer.varint(ids.size());
    std::uint64_t floor = 0;
    for (std::size_t index = 0; index < ids.size();) {
        KeyRun run{static_cast<std::uint64_t>(ids[index]), static_cast<std::uint64_t>(ids[index])};
        for (++index; index < ids.size() && ids[index] == ObjectId{run.last + 1}; ++index) {
            ++run.last;
        }
        write_run(writer, run, floor);
    }
}

std::vector<ObjectId> HeaderCodec::read_ids(wire::Reader& reader, bool is_one) {
    if (is_one) {
        id_ = reader.zigzag_delta(id_);
        return {ObjectId{id_}};
    }
    const auto count = reader.varint<std::size_t>(most_ids_in_record);
    std::vector<ObjectId> ids;
    for (std::uint64_t floor = 0; ids.size() < count && reader.ok();) {
        const KeyRun run = read_run(reader, floor);
        reader.require(run.last - run.first < count - ids.size());
        for (std::uint64_t id = run.first; id <= run.last && reader.ok(); ++id) {
            ids.push_back(ObjectId{id});
        }
    }
    return ids;
}

void HeaderCodec::write_reversal(wire::Writer& writer, const RecordHeader& header, const Reversal& reversal) {
    writer.varint(header.entry - reversal.part_of);
    writer.zigzag_delta(std::exchange(origin_, reversal.origin), reversal.origin);
    if (reversal.units != header.ids) {
        write_ids(writer, reversal.units);
    }
}

Reversal HeaderCodec::read_reversal(wire::Reader& reader, const RecordHeader& header, unsigned flags) {
    const EntryNumber part_of = header.entry - reader.varint<EntryNumber>(header.entry);
    origin_ = reader.zigzag_delta(origin_);
    return {part_of, origin_, (flags & is_inverse_reversal) != 0,
            (flags & has_own_units) != 0 ? read_ids(reader, false) : header.ids};
}

}  // namespace trowel
