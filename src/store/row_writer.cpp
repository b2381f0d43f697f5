#include "store/row_writer.hpp"

#include "store/row_reader.hpp"

#include <algorithm>

namespace trowel {
namespace {

sqlite::Statement replacement(const sqlite::Database& database, const std::string& table, int columns) {
    std::string text = "REPLACE INTO " + table + " VALUES (?";
    for (int column = 1; column < columns; ++column) {
        text += ", ?";
    }
    return {database, (text + ")").c_str()};
}

template <class Value>
std::optional<Value> if_holding(const TraitValue& value) {
    return std::holds_alternative<Value>(value) ? std::optional(std::get<Value>(value)) : std::nullopt;
}

/// `keys` are the columns that come before the part's own.
template <class... Keys>
void put_row(sqlite::Statement& put, const Part& part, const Keys&... keys) {
    const auto& [shape, position, size, rotation] = part.solid;
    const auto& turn = rotation.components();
    put.run(keys..., shape, position.x, position.y, position.z, size.x, size.y, size.z, turn[0], turn[1], turn[2],
            turn[3], part.material, part.color.rgb(), part.transparency, part.reflectance, part.anchored,
            part.is_protected, part.collides, part.name, part.placed_by, part.group);
}

template <class... Keys>
void put_row(sqlite::Statement& put, const Piece& piece, const Keys&... keys) {
    const auto& [slot, size] = piece.form;
    const auto& [cell, turns] = piece.placement;
    put.run(keys..., piece.name, slot, size.x, size.y, size.z, cell.x, cell.y, cell.z, turns, piece.variant, piece.lift,
            piece.placed_by, piece.storage, piece.group, piece.swing);
}

}  // namespace

RowWriter::RowWriter(const sqlite::Database& database)
    : players_{replacement(database, "players", 4), {database, "DELETE FROM players WHERE id = ?"}},
      trust_{replacement(database, "trust", 2), {database, "DELETE FROM trust WHERE player = ?"}},
      parts_{replacement(database, "parts", 22), {database, "DELETE FROM parts WHERE id = ?"}},
      put_at_{replacement(database, "put_at", 8), {database, "DELETE FROM put_at WHERE part = ?"}},
      pieces_{replacement(database, "pieces", 16), {database, "DELETE FROM pieces WHERE id = ?"}},
      areas_{replacement(database, "areas", 12), {database, "DELETE FROM areas WHERE id = ?"}},
      guests_{replacement(database, "guests", 2), {database, "DELETE FROM guests WHERE area = ?"}},
      traits_{replacement(database, "traits", 6),
              {database, "DELETE FROM traits WHERE holder_kind = ? AND holder = ? AND name = ?"}},
      blueprints_{replacement(database, "blueprints", 2), {database, "DELETE FROM blueprints WHERE name = ?"}},
      blueprint_parts_{replacement(database, "blueprint_parts", 23),
                       {database, "DELETE FROM blueprint_parts WHERE blueprint = ?"}},
      blueprint_pieces_{replacement(database, "blueprint_pieces", 17),
                        {database, "DELETE FROM blueprint_pieces WHERE blueprint = ?"}},
      receipts_{replacement(database, "receipts", 3), {database, "DELETE FROM receipts WHERE player = ? AND page = ?"}},
      characters_{replacement(database, "characters", 4), {database, "DELETE FROM characters WHERE player = ?"}},
      put_game_(replacement(database, "game", 9)),
      raise_last_id_(database, "UPDATE world SET last_removed_id = ?1 WHERE last_removed_id < ?1") {}

void RowWriter::write(const Commit& commit) {
    for (const Changes& changes : commit.changes) {
        write(changes);
    }
    write(commit.receipts);
    write(commit.characters);
    if (commit.game) {
        write(*commit.game);
    }
}

void RowWriter::write(const Changes& changes) {
    last_removed_ = ObjectId::none;
    const auto write_each = [this](const auto& list) {
        for (const auto& change : list) {
            this->write(change.id, change.after);
        }
    };
    for_each_kind_of_record(write_each, changes);
    for (const auto& change : changes.parts) {
        write_put_at(change);
    }
    // The rows that remain speak for their own ids, so only a removal has to be remembered.
    if (last_removed_ != ObjectId::none) {
        raise_last_id_.run(last_removed_);
    }
}

void RowWriter::write(const Receipts& receipts) {
    for (const auto& [key, record] : receipts) {
        if (record) {
            receipts_.put.run(key.player, key.page, *record);
        } else {
            receipts_.remove.run(key.player, key.page);
        }
    }
}

void RowWriter::write(const CharacterPositions& characters) {
    for (const auto& [player, feet] : characters) {
        // A position that opening would refuse is forgotten. It is not worth failing the edits that come with it.
        if (feet && player != PlayerId::none && is_within_limits(*feet)) {
            characters_.put.run(player, feet->x, feet->y, feet->z);
        } else {
            characters_.remove.run(player);
        }
    }
}

void RowWriter::write(const GameRecord& game) {
    if (!is_sound(game)) {
        throw sqlite::Error("the game's grid needs a finite origin, and a finite spacing above zero");
    }
    const auto& [name, spacing, origin, ground_hash] = game;
    put_game_.run(1, name, spacing.x, spacing.y, spacing.z, origin.x, origin.y, origin.z, ground_hash);
}

void RowWriter::write_put_at(const Change<ObjectId, Part>& change) {
    if (change.after && change.after->put_at) {
        const auto& [position, rotation] = *change.after->put_at;
        const auto& turn = rotation.components();
        put_at_.put.run(change.id, position.x, position.y, position.z, turn[0], turn[1], turn[2], turn[3]);
    } else if (change.before && change.before->put_at) {
        put_at_.remove.run(change.id);
    }
}

void RowWriter::remove(sqlite::Statement& deletion, ObjectId id) {
    deletion.run(id);
    last_removed_ = std::max(last_removed_, id);
}

void RowWriter::write(PlayerId id, const std::optional<Player>& player) {
    trust_.remove.run(id);
    if (!player) {
        players_.remove.run(id);
        return;
    }
    players_.put.run(id, player->name, player->role, player->is_removed);
    for (const PlayerId trusted : player->trusted) {
        trust_.put.run(id, trusted);
    }
}

void RowWriter::write(ObjectId id, const std::optional<Part>& part) {
    if (part) {
        put_row(parts_.put, *part, id);
    } else {
        remove(parts_.remove, id);
    }
}

void RowWriter::write(ObjectId id, const std::optional<Piece>& piece) {
    if (piece) {
        put_row(pieces_.put, *piece, id);
    } else {
        remove(pieces_.remove, id);
    }
}

void RowWriter::write(ObjectId id, const std::optional<Area>& area) {
    guests_.remove.run(id);
    if (!area) {
        remove(areas_.remove, id);
        return;
    }
    const auto level = [&](int Levels::* end) {
        return area->levels ? std::optional(*area->levels.*end) : std::nullopt;
    };
    areas_.put.run(id, area->position.x, area->position.y, area->position.z, area->half_size.x, area->half_size.y,
                   area->radius, level(&Levels::low), level(&Levels::high), area->access, area->owner, area->marker);
    for (const PlayerId guest : area->guests) {
        guests_.put.run(id, guest);
    }
}

void RowWriter::write(const TraitKey& key, const std::optional<Trait>& trait) {
    if (trait) {
        traits_.put.run(key.holder.kind, key.holder.id, key.name, if_holding<std::int64_t>(trait->value),
                        if_holding<std::string>(trait->value), trait->audience);
    } else {
        traits_.remove.run(key.holder.kind, key.holder.id, key.name);
    }
}

void RowWriter::write(const std::string& name, const std::optional<Blueprint>& blueprint) {
    for (Table* table : {&blueprints_, &blueprint_parts_, &blueprint_pieces_}) {
        table->remove.run(name);
    }
    if (!blueprint) {
        return;
    }
    blueprints_.put.run(name, blueprint->author);
    std::size_t place = 0;
    for (const Object& object : blueprint->build) {
        Table& table = std::holds_alternative<Part>(object) ? blueprint_parts_ : blueprint_pieces_;
        std::visit([&](const auto& either) { put_row(table.put, either, name, ++place); }, object);
    }
}

}  // namespace trowel
