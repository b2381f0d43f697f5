#include "store/row_reader.hpp"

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

bool is_object_id(std::int64_t id) {
    return id > 0 && static_cast<ObjectId>(id) < first_provisional_id;
}

/// Whatever is too large for an `int` stays too large for a cell.
int small_integer(std::int64_t value) {
    return static_cast<int>(std::clamp<std::int64_t>(value, -1'000'000'000, 1'000'000'000));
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
    require(is_object_id(id) && rotation && !find_flaw(part) && is_within_limits(solid.position), "part", id);
    loader.add(static_cast<ObjectId>(id), part);
}

void read_piece(sqlite::Statement& row, WorldLoader& loader) {
    const std::int64_t id = row.integer();
    const auto small = [&] { return small_integer(row.integer()); };
    Piece piece{.name = row.text(),
                .form = {static_cast<SlotKind>(row.integer()), Cell{small(), small(), small()}},
                .placement = {Cell{small(), small(), small()}, small()},
                .variant = row.text(),
                .lift = row.real(),
                .placed_by = static_cast<PlayerId>(row.integer())};
    if (const auto storage = row.integer_or_null()) {
        piece.storage = static_cast<PlayerId>(*storage);
    }
    require(is_object_id(id) && piece.is_sound(), "piece", id);
    loader.add(static_cast<ObjectId>(id), piece);
}

void read_area(sqlite::Statement& row, sqlite::Statement& guests, WorldLoader& loader) {
    const std::int64_t id = row.integer();
    Area area{.position = Vec3{row.real(), row.real(), row.real()},
              .half_size = {row.real(), row.real()},
              .radius = row.real()};
    const auto low = row.integer_or_null();
    const auto high = row.integer_or_null();
    if (low && high) {
        area.levels = {small_integer(*low), small_integer(*high)};
    }
    area.access = static_cast<Access>(row.integer());
    area.owner = static_cast<PlayerId>(row.integer());
    area.marker = static_cast<ObjectId>(row.integer());
    for (guests.start(id); guests.next_row();) {
        area.guests.push_back(static_cast<PlayerId>(guests.integer()));
    }
    require(is_object_id(id) && !find_flaw(area), "area", id);
    loader.add(static_cast<ObjectId>(id), area);
}

void read_trait(sqlite::Statement& row, WorldLoader& loader) {
    TraitKey key{{static_cast<Holder::Kind>(row.integer()), static_cast<std::uint64_t>(row.integer())}, row.text()};
    const std::optional<std::int64_t> number = row.integer_or_null();
    std::string text = row.text();
    Trait trait{number ? TraitValue(*number) : std::move(text), static_cast<PlayerId>(row.integer())};
    require(is_trait_name(key.name) && is_sound(trait.value), "a trait of", static_cast<std::int64_t>(key.holder.id));
    loader.add(std::move(key), std::move(trait));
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
    for (sqlite::Statement rows(database, "SELECT * FROM pieces"); rows.next_row();) {
        read_piece(rows, loader);
    }
    sqlite::Statement guests(database, "SELECT player FROM guests WHERE area = ? ORDER BY player");
    for (sqlite::Statement rows(database, "SELECT * FROM areas"); rows.next_row();) {
        read_area(rows, guests, loader);
    }
    for (sqlite::Statement rows(database, "SELECT * FROM traits"); rows.next_row();) {
        read_trait(rows, loader);
    }
    const auto last_id = static_cast<ObjectId>(sqlite::query_integer(database, "SELECT last_removed_id FROM world"));
    return std::move(loader).finish(last_id);
}

}  // namespace trowel
