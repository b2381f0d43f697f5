#include "history/summary.hpp"

#include "history/block.hpp"
#include "rules/build_geometry.hpp"

namespace trowel {
namespace {

// The keys that these make are saved.

constexpr std::uint64_t op_key_count = 4096;
constexpr std::uint64_t trait_changes_key = op_key_count;

std::uint64_t key_of_op(std::string_view op) {
    // Any hash that never changes would do.
    return static_cast<std::uint64_t>(team_id(op == "paint" ? "set_properties" : op)) % op_key_count;
}

std::uint64_t key_of_player(PlayerId player, bool has_undo_step) {
    return trait_changes_key + 1 + 2 * static_cast<std::uint64_t>(player) + (has_undo_step ? 1 : 0);
}

constexpr double tile_side = 32;
constexpr std::uint64_t tiles_in_row = 8192;
constexpr std::uint64_t most_rows_of_object = 16;
/// Stands for every tile.
constexpr std::uint64_t large_object_key = tiles_in_row * tiles_in_row;

struct TileRange {
    KeyRun columns;
    KeyRun rows;

    explicit TileRange(const Bounds& bounds)
        : columns{tile_of(bounds.low.x), tile_of(bounds.high.x)}, rows{tile_of(bounds.low.z), tile_of(bounds.high.z)} {}

    [[nodiscard]] KeyRun keys_in_row(std::uint64_t row) const {
        return {row * tiles_in_row + columns.first, row * tiles_in_row + columns.last};
    }

    static std::uint64_t tile_of(double coordinate) {
        constexpr double last = tiles_in_row - 1;
        return static_cast<std::uint64_t>(std::clamp(coordinate / tile_side + (last + 1) / 2, 0.0, last));
    }
};

std::uint64_t milliseconds_of(Timestamp time) {
    return static_cast<std::uint64_t>(time.time_since_epoch().count());
}

}  // namespace

void LogSpan::append(const LogSpan& later) {
    *this = {std::min(first_entry, later.first_entry), std::max(last_entry, later.last_entry),
             std::min(earliest, later.earliest), std::max(latest, later.latest), later.last_clock};
}

Bounds space_taken_by(ObjectRef object, const Grid& grid) {
    if (object.part != nullptr) {
        return bounds_of(object.part->solid);
    }
    return object.piece == nullptr || object.is_stored() ? Bounds() : bounds_of_piece(*object.piece, grid);
}

Bounds space_taken_by(const Area& area) {
    const Bounds outline = area.outline();
    return {outline.low - up * max_coordinate, outline.high + up * max_coordinate};
}

std::uint64_t SummaryPlace::key_of(RowKind kind) const {
    constexpr int to_segment = static_cast<int>(RowKind::segment_authors) - static_cast<int>(RowKind::authors);
    return row_key(block, static_cast<RowKind>(static_cast<int>(kind) + (is_segment ? to_segment : 0)));
}

Summary::Summary(const LogRows& rows, SummaryPlace place) : rows_(rows), place_(place) {
    const wire::Bytes bytes = row(RowKind::authors);
    wire::Reader reader(bytes);
    const auto read_time = [&] {
        return Timestamp(std::chrono::milliseconds(reader.varint<std::uint64_t>(max_clock)));
    };
    wire::read(reader, span_.first_entry, span_.last_entry);
    span_.earliest = read_time();
    span_.latest = read_time();
    span_.last_clock = reader.varint<std::uint64_t>(max_clock);
    const wire::ByteView keys = reader.bytes();
    authors_.assign(keys.begin(), keys.end());
    if (!reader.finished()) {
        throw DamagedHistory();
    }
}

wire::Bytes Summary::row(RowKind kind) const {
    std::optional<wire::Bytes> bytes = rows_.get(place_.key_of(kind));
    if (!bytes) {
        throw DamagedHistory();
    }
    return std::move(*bytes);
}

bool Summary::has_op(std::string_view op) const {
    return has_key_in(authors_, {key_of_op(op), key_of_op(op)});
}

bool Summary::has_player(PlayerId player) const {
    return has_key_in(authors_, {key_of_player(player, false), key_of_player(player, true)});
}

bool Summary::has_undo_step_of(PlayerId player) const {
    return has_key_in(authors_, {key_of_player(player, true), key_of_player(player, true)});
}

bool Summary::has_trait_changes() const {
    return has_key_in(authors_, {trait_changes_key, trait_changes_key});
}

bool Summary::has_id(ObjectId id) const {
    return has_key_in(row(RowKind::ids), {static_cast<std::uint64_t>(id), static_cast<std::uint64_t>(id)});
}

bool Summary::reaches_into(const Bounds& box) const {
    const wire::Bytes tiles = row(RowKind::tiles);
    const TileRange range(box);
    const auto meets_columns = [&](KeyRun run) {
        return run.first / tiles_in_row != run.last / tiles_in_row ||
               (run.first % tiles_in_row <= range.columns.last && run.last % tiles_in_row >= range.columns.first);
    };
    return has_key_in(tiles, {range.keys_in_row(range.rows.first).first, range.keys_in_row(range.rows.last).last},
                      meets_columns) ||
           has_key_in(tiles, {large_object_key, large_object_key});
}

bool Summary::may_match(const HistoryFilter& filter) const {
    return span_.latest >= filter.since.value_or(span_.latest) &&
           span_.earliest <= filter.until.value_or(span_.earliest) && (!filter.player || has_player(*filter.player)) &&
           (filter.op.empty() || has_op(filter.op)) && (filter.id == ObjectId::none || has_id(filter.id)) &&
           (!filter.box || reaches_into(*filter.box));
}

void SummaryBuilder::add(const LogRecordRef& record, const Grid& grid) {
    const RecordHeader& header = record.header;
    span_.append({header.entry, header.entry, header.time, header.time, header.clock});
    authors_.add(key_of_op(header.op));
    authors_.add(key_of_player(header.player, header.step.has_value()));
    if (header.changes_traits && header.op != timer_op) {
        authors_.add(trait_changes_key);
    }
    for (const ObjectId id : header.ids) {
        ids_.add(static_cast<std::uint64_t>(id));
    }
    for (const auto& change : record.objects) {
        add_tiles(space_taken_by(change.edit.before, grid));
        add_tiles(space_taken_by(change.edit.after, grid));
    }
    for (const AreaChange& change : record.others.areas) {
        for (const std::optional<Area>* end : {&change.before, &change.after}) {
            add_tiles(*end && record.owner_of(change) == change.id ? space_taken_by(**end) : Bounds());
        }
    }
}

void SummaryBuilder::add_tiles(const Bounds& bounds) {
    if (bounds.empty()) {
        return;
    }
    const TileRange range(bounds);
    if (range.rows.last - range.rows.first >= most_rows_of_object) {
        tiles_.add(large_object_key);
        return;
    }
    for (std::uint64_t row = range.rows.first; row <= range.rows.last; ++row) {
        tiles_.add(range.keys_in_row(row));
    }
}

void SummaryBuilder::add(const Summary& summary) {
    span_.append(summary.span());
    if (!authors_.add_encoded(summary.authors_) || !tiles_.add_encoded(summary.row(RowKind::tiles)) ||
        !ids_.add_encoded(summary.row(RowKind::ids))) {
        throw DamagedHistory();
    }
}

std::size_t SummaryBuilder::write(WritableLogRows& rows, SummaryPlace place) {
    wire::Writer authors;
    wire::write(authors, span_.first_entry, span_.last_entry, milliseconds_of(span_.earliest),
                milliseconds_of(span_.latest), span_.last_clock);
    authors.bytes(authors_.encode());
    std::size_t written = 0;
    for (const auto& [kind, bytes] :
         {std::pair(RowKind::authors, authors.take()), std::pair(RowKind::tiles, tiles_.encode()),
          std::pair(RowKind::ids, ids_.encode())}) {
        rows.put(place.key_of(kind), bytes);
        written += bytes.size();
    }
    return written;
}

}  // namespace trowel
