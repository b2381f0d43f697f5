#include "store/rows.hpp"

#include <algorithm>

namespace trowel {
namespace {

void require(bool is_sound, const char* record, std::int64_t id) {
    if (!is_sound) {
        throw sqlite::Error(std::string("it is damaged at ") + record + " " + std::to_string(id));
    }
}

bool is_below(std::int64_t value, std::int64_t end) {
    return value >= 0 && value < end;
}

void read_player(sqlite::Statement& row, WorldLoader& loader) {
    const std::int64_t id = row.integer();
    std::string name = row.text();
    const std::int64_t role = row.integer();
    require(id > 0 && is_below(role, role_count) && name.size() <= max_name_bytes, "player", id);
    loader.add(static_cast<PlayerId>(id), {std::move(name), static_cast<Role>(role)});
}

void read_part(sqlite::Statement& row, WorldLoader& loader) {
    const std::int64_t id = row.integer();
    const auto choice = [&](int count) {
        const std::int64_t value = row.integer();
        require(is_below(value, count), "part", id);
        return value;
    };
    const auto component = [&] { return static_cast<std::int32_t>(row.integer()); };
    // Braces, unlike parentheses, read the columns from left to right.
    Solid solid{static_cast<Shape>(choice(shape_count)), Vec3{row.real(), row.real(), row.real()},
                Vec3{row.real(), row.real(), row.real()}};
    const auto rotation = Rotation::from_components({component(), component(), component(), component()});
    solid.rotation = rotation.value_or(Rotation());
    const Part part{.solid = solid,
                    .material = static_cast<Material>(choice(material_count)),
                    .color = Color::from_rgb(static_cast<std::uint32_t>(row.integer())),
                    .transparency = row.real(),
                    .reflectance = row.real(),
                    .anchored = row.integer() != 0,
                    .is_protected = row.integer() != 0,
                    .collides = row.integer() != 0,
                    .name = row.text(),
                    .placed_by = static_cast<PlayerId>(row.integer())};
    const bool has_sound_id = id > 0 && static_cast<ObjectId>(id) < first_provisional_id;
    require(has_sound_id && rotation && !find_flaw(part) && is_within_limits(solid.position), "part", id);
    loader.add(static_cast<ObjectId>(id), part);
}

}  // namespace

World read_rows(const sqlite::Database& database) {
    WorldLoader loader;
    for (sqlite::Statement rows(database, "SELECT * FROM players"); rows.next_row();) {
        read_player(rows, loader);
    }
    for (sqlite::Statement rows(database, "SELECT * FROM parts"); rows.next_row();) {
        read_part(rows, loader);
    }
    const auto last_id = static_cast<ObjectId>(sqlite::query_integer(database, "SELECT last_removed_id FROM world"));
    return std::move(loader).finish(last_id);
}

RowWriter::RowWriter(const sqlite::Database& database)
    : put_player_(database, "REPLACE INTO players VALUES (?, ?, ?)"),
      delete_player_(database, "DELETE FROM players WHERE id = ?"),
      put_part_(database, "REPLACE INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
      delete_part_(database, "DELETE FROM parts WHERE id = ?"),
      raise_last_id_(database, "UPDATE world SET last_removed_id = ?1 WHERE last_removed_id < ?1") {}

void RowWriter::write(const Changes& changes) {
    for (const auto& change : changes.players) {
        if (change.after) {
            put_player_.run(change.id, change.after->name, change.after->role);
        } else {
            delete_player_.run(change.id);
        }
    }
    ObjectId last_removed = ObjectId::none;
    for (const auto& change : changes.parts) {
        if (change.after) {
            write(change.id, *change.after);
        } else {
            delete_part_.run(change.id);
            last_removed = std::max(last_removed, change.id);
        }
    }
    // The rows that remain speak for their own ids, so only a removal has to be remembered.
    if (last_removed != ObjectId::none) {
        raise_last_id_.run(last_removed);
    }
}

void RowWriter::write(ObjectId id, const Part& part) {
    const auto& [shape, position, size, rotation] = part.solid;
    const auto& turn = rotation.components();
    put_part_.run(id, shape, position.x, position.y, position.z, size.x, size.y, size.z, turn[0], turn[1], turn[2],
                  turn[3], part.material, part.color.rgb(), part.transparency, part.reflectance, part.anchored,
                  part.is_protected, part.collides, part.name, part.placed_by);
}

}  // namespace trowel
