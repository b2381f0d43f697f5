#include "store/row_writer.hpp"

#include "store/columns.hpp"
#include "wire/codec.hpp"
#include "world/group_paths.hpp"

#include <trowel/world/world.hpp>

#include <algorithm>

namespace trowel {
namespace {

constexpr std::int64_t most_saved_replies = 100'000;

std::string replacement(const std::string& table, const std::string& columns) {
    std::string text = "REPLACE INTO " + table + " (" + columns + ") VALUES (?";
    for (auto more = std::ranges::count(columns, ','); more > 0; --more) {
        text += ", ?";
    }
    return text + ")";
}

void run_with(sqlite::Statement& statement, const auto&... values) {
    statement.start();
    (ColumnWriter{statement}.write(values), ...);
    while (statement.next_row()) {
    }
}

}  // namespace

RowWriter::Table::Table(const sqlite::Database& database, const std::string& name, const std::string& condition,
                        const std::string& columns)
    : put_(database, replacement(name, columns).c_str()),
      remove_(database, ("DELETE FROM " + name + " WHERE " + condition).c_str()) {}

template <class... Values>
void RowWriter::Table::put(const Values&... values) {
    run_with(put_, values...);
}

template <class... Values>
void RowWriter::Table::remove(const Values&... values) {
    run_with(remove_, values...);
}

RowWriter::RowWriter(const sqlite::Database& database)
    : players_(database, "players", "id = ?", "id, " + columns_of<Player>()),
      trust_(database, "trust", "player = ?", "player, trusted"),
      parts_(database),
      pieces_(database),
      areas_(database, "areas", "id = ?", "id, " + columns_of<Area>()),
      guests_(database, "guests", "area = ?", "area, player"),
      traits_(database, "traits", "holder_kind = ? AND holder = ? AND name = ?",
              columns_of<TraitKey>() + ", " + columns_of<Trait>()),
      blueprints_(database, "blueprints", "name = ?", "name, " + columns_of<Blueprint>()),
      blueprint_parts_(database, "blueprint_parts", "blueprint = ?", "blueprint, id, " + columns_of<Part>()),
      blueprint_pieces_(database, "blueprint_pieces", "blueprint = ?", "blueprint, id, " + columns_of<Piece>()),
      blueprint_spots_(database, "spots", "blueprint = ?", "blueprint, piece, " + columns_of<Spot>()),
      blueprint_attachments_(database, "attachments", "blueprint = ?", "blueprint, object, data"),
      blueprint_traits_(database, "blueprint_traits", "blueprint = ?", "blueprint, source, name, number, text"),
      receipts_(database, "receipts", "player = ? AND page = ?", "player, page, record"),
      characters_(database, "characters", "player = ?", "player, x, y, z"),
      game_(database, "game", "id = ?", "id, " + columns_of<GameRecord>()),
      replies_(database, "replies", "id <= (SELECT max(id) FROM replies) - ?", "key, answer"),
      groups_(database),
      raise_last_id_(database, "UPDATE world SET last_removed_id = ?1 WHERE last_removed_id < ?1"),
      raise_last_group_(database, "UPDATE world SET last_left_group = ?1 WHERE last_left_group < ?1"),
      set_clock_(database, "UPDATE world SET clock = ?") {}

void RowWriter::write(const Commit& commit) {
    write(commit.changes);
    for (const auto& [key, record] : commit.receipts) {
        record ? receipts_.put(key.player, key.page, *record) : receipts_.remove(key.player, key.page);
    }
    for (const auto& [player, feet] : commit.characters) {
        // A position that opening would refuse is forgotten. It is not worth failing the edits that come with it.
        write_row(characters_, player,
                  player != PlayerId::none && feet && is_within_limits(*feet) ? feet : std::nullopt);
    }
    if (commit.clock) {
        set_clock_.run(std::min(*commit.clock, max_clock));
    }
    for (const auto& [key, answer] : commit.replies) {
        replies_.put(key, wire::Bytes(answer.begin(), answer.end()));
        replies_.remove(most_saved_replies);
    }
    if (commit.game) {
        if (find_out_of_range(*commit.game)) {
            throw sqlite::Error("the game's grid needs a finite origin, and a finite spacing above zero");
        }
        game_.put(1, *commit.game);
    }
}

void RowWriter::write(std::span<const Changes> changes) {
    static_assert(record_kind_count == 6, "Write the records of the new kind");
    last_removed_ = ObjectId::none;
    last_left_group_ = GroupId::none;
    groups_.start();
    write_objects(changes, &Changes::parts, parts_);
    write_objects(changes, &Changes::pieces, pieces_);
    const auto write_each = [this](const auto&... lists) {
        (std::ranges::for_each(lists, [this](const auto& change) { this->write(change); }), ...);
    };
    for (const Changes& each : changes) {
        write_each(each.players, each.areas, each.traits, each.blueprints);
    }
    groups_.remove_unused_paths();
    // The rows that remain speak for their own ids, so only a removal has to be remembered.
    if (last_removed_ != ObjectId::none) {
        raise_last_id_.run(last_removed_);
    }
    if (last_left_group_ != GroupId::none) {
        raise_last_group_.run(last_left_group_);
    }
}

template <class Kind>
void RowWriter::write_objects(std::span<const Changes> changes, std::vector<Change<ObjectId, Kind>> Changes::* list,
                              ChunkWriter<Kind>& chunks) {
    std::vector<WriteRef<Kind>> writes;
    for (const Changes& each : changes) {
        for (const auto& change : each.*list) {
            writes.push_back({change.id, pointer_to(change.after)});
            last_removed_ = change.after ? last_removed_ : std::max(last_removed_, change.id);
            for_each_group_left(change, [&](GroupId group) { last_left_group_ = std::max(last_left_group_, group); });
        }
    }
    keep_last_writes(writes);
    chunks.write(writes);
}

template <class Id, class Record>
void RowWriter::write_row(Table& table, const Id& id, const std::optional<Record>& record) {
    if (record) {
        table.put(id, *record);
        return;
    }
    table.remove(id);
    if constexpr (std::same_as<Id, ObjectId>) {
        last_removed_ = std::max(last_removed_, id);
    }
}

void RowWriter::write(const Change<PlayerId, Player>& change) {
    write_row(players_, change.id, change.after);
    trust_.remove(change.id);
    for (const PlayerId trusted : change.after.value_or(Player()).trusted) {
        trust_.put(change.id, trusted);
    }
}

void RowWriter::write(const Change<ObjectId, Area>& change) {
    write_row(areas_, change.id, change.after);
    guests_.remove(change.id);
    for (const PlayerId guest : change.after.value_or(Area()).guests) {
        guests_.put(change.id, guest);
    }
}

void RowWriter::write(const Change<TraitKey, Trait>& change) {
    write_row(traits_, change.id, change.after);
}

void RowWriter::write(const Change<std::string, Blueprint>& change) {
    const std::string& name = change.id;
    write_row(blueprints_, name, change.after);
    groups_.remove_blueprint(name);
    for (Table* table :
         {&blueprint_parts_, &blueprint_pieces_, &blueprint_spots_, &blueprint_attachments_, &blueprint_traits_}) {
        table->remove(name);
    }
    for (const auto& [source, traits] : change.after ? change.after->traits : CopiedTraits()) {
        for (const auto& [trait, value] : traits) {
            blueprint_traits_.put(name, source, trait, value);
        }
    }
    std::size_t place = 0;
    for (const Object& object : change.after ? std::span(change.after->build) : std::span<const Object>()) {
        Table& table = std::holds_alternative<Part>(object) ? blueprint_parts_ : blueprint_pieces_;
        std::visit([&](const auto& either) { table.put(name, ++place, either); }, object);
        if (const auto* piece = std::get_if<Piece>(&object); piece != nullptr && piece->placement.spot) {
            blueprint_spots_.put(name, place, *piece->placement.spot);
        }
        if (const GroupPath& path = detailed_path_of(object); !path.empty()) {
            groups_.add_member(name, static_cast<std::int64_t>(place), path);
        }
        if (!attachments_of(object).empty()) {
            blueprint_attachments_.put(name, place, wire::encode_message(attachments_of(object)));
        }
    }
}

}  // namespace trowel
