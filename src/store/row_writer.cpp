#include "store/row_writer.hpp"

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

}  // namespace

RowWriter::RowWriter(const sqlite::Database& database)
    : players_{replacement(database, "players", 3), {database, "DELETE FROM players WHERE id = ?"}},
      parts_{replacement(database, "parts", 21), {database, "DELETE FROM parts WHERE id = ?"}},
      pieces_{replacement(database, "pieces", 14), {database, "DELETE FROM pieces WHERE id = ?"}},
      areas_{replacement(database, "areas", 12), {database, "DELETE FROM areas WHERE id = ?"}},
      guests_{replacement(database, "guests", 2), {database, "DELETE FROM guests WHERE area = ?"}},
      traits_{replacement(database, "traits", 6),
              {database, "DELETE FROM traits WHERE holder_kind = ? AND holder = ? AND name = ?"}},
      raise_last_id_(database, "UPDATE world SET last_removed_id = ?1 WHERE last_removed_id < ?1") {}

void RowWriter::write(const Changes& changes) {
    last_removed_ = ObjectId::none;
    const auto write_each = [this](const auto& list) {
        for (const auto& change : list) {
            this->write(change.id, change.after);
        }
    };
    for_each_kind_of_record(write_each, changes);
    // The rows that remain speak for their own ids, so only a removal has to be remembered.
    if (last_removed_ != ObjectId::none) {
        raise_last_id_.run(last_removed_);
    }
}

void RowWriter::remove(sqlite::Statement& deletion, ObjectId id) {
    deletion.run(id);
    last_removed_ = std::max(last_removed_, id);
}

void RowWriter::write(PlayerId id, const std::optional<Player>& player) {
    if (player) {
        players_.put.run(id, player->name, player->role);
    } else {
        players_.remove.run(id);
    }
}

void RowWriter::write(ObjectId id, const std::optional<Part>& part) {
    if (!part) {
        remove(parts_.remove, id);
        return;
    }
    const auto& [shape, position, size, rotation] = part->solid;
    const auto& turn = rotation.components();
    parts_.put.run(id, shape, position.x, position.y, position.z, size.x, size.y, size.z, turn[0], turn[1], turn[2],
                   turn[3], part->material, part->color.rgb(), part->transparency, part->reflectance, part->anchored,
                   part->is_protected, part->collides, part->name, part->placed_by);
}

void RowWriter::write(ObjectId id, const std::optional<Piece>& piece) {
    if (!piece) {
        remove(pieces_.remove, id);
        return;
    }
    const auto& [slot, size] = piece->form;
    const auto& [cell, turns] = piece->placement;
    pieces_.put.run(id, piece->name, slot, size.x, size.y, size.z, cell.x, cell.y, cell.z, turns, piece->variant,
                    piece->lift, piece->placed_by, piece->storage);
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

}  // namespace trowel
