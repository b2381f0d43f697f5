#include "store/row_reader.hpp"

#include "store/stamp.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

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

void read_player(sqlite::Statement& row, sqlite::Statement& trust, WorldLoader& loader) {
    const std::int64_t id = row.integer();
    std::string name = row.text();
    const std::int64_t role = row.integer();
    require(id > 0 && is_below(role, role_count) && name.size() <= max_name_bytes, "player", id);
    Player player{std::move(name), static_cast<Role>(role)};
    player.is_removed = row.integer() != 0;
    for (trust.start(id); trust.next_row();) {
        player.trusted.push_back(static_cast<PlayerId>(trust.integer()));
    }
    loader.add(static_cast<PlayerId>(id), std::move(player));
}

/// The columns after its id.
Part read_part(sqlite::Statement& row, std::int64_t id) {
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
    Part part{.solid = solid,
              .material = static_cast<Material>(choice(material_count)),
              .color = Color::from_rgb(static_cast<std::uint32_t>(row.integer())),
              .transparency = row.real(),
              .reflectance = row.real(),
              .anchored = row.integer() != 0,
              .is_protected = row.integer() != 0,
              .collides = row.integer() != 0,
              .name = row.text(),
              .placed_by = static_cast<PlayerId>(row.integer()),
              .group = static_cast<GroupId>(row.integer())};
    require(is_object_id(id) && rotation && !find_flaw(part) && is_within_limits(solid.position), "part", id);
    return part;
}

std::optional<Spot> read_put_at(sqlite::Statement& rows, std::int64_t id) {
    const auto component = [&] { return static_cast<std::int32_t>(rows.integer()); };
    std::optional<Spot> spot;
    for (rows.start(id); rows.next_row();) {
        const Vec3 position{rows.real(), rows.real(), rows.real()};
        const auto rotation = Rotation::from_components({component(), component(), component(), component()});
        require(rotation && is_within_limits(position), "part", id);
        spot = {position, rotation.value_or(Rotation())};
    }
    return spot;
}

Piece read_piece(sqlite::Statement& row, std::int64_t id) {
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
    piece.group = static_cast<GroupId>(row.integer());
    piece.swing = small();
    require(is_object_id(id) && piece.is_sound(), "piece", id);
    return piece;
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

template <class Read>
void read_objects_of(const std::string& blueprint, sqlite::Statement rows, Read read,
                     std::map<std::int64_t, Object>& objects) {
    for (rows.start(blueprint); rows.next_row();) {
        static_cast<void>(rows.text());
        const std::int64_t place = rows.integer();
        objects.emplace(place, read(rows, place));
    }
}

void read_blueprint(sqlite::Statement& row, const sqlite::Database& database, WorldLoader& loader) {
    std::string name = row.text();
    Blueprint blueprint{static_cast<PlayerId>(row.integer())};
    std::map<std::int64_t, Object> objects;
    read_objects_of(name, {database, "SELECT * FROM blueprint_parts WHERE blueprint = ?"}, read_part, objects);
    read_objects_of(name, {database, "SELECT * FROM blueprint_pieces WHERE blueprint = ?"}, read_piece, objects);
    require(!name.empty() && !objects.empty(), "a blueprint by player", static_cast<std::int64_t>(blueprint.author));
    for (auto& entry : objects) {
        blueprint.build.push_back(std::move(entry.second));
    }
    loader.add(std::move(name), std::move(blueprint));
}

}  // namespace

World read_rows(const sqlite::Database& database) {
    WorldLoader loader;
    sqlite::Statement trust(database, "SELECT trusted FROM trust WHERE player = ? ORDER BY trusted");
    for (sqlite::Statement rows(database, "SELECT * FROM players"); rows.next_row();) {
        read_player(rows, trust, loader);
    }
    sqlite::Statement put_at(
        database, "SELECT x, y, z, rotation_x, rotation_y, rotation_z, rotation_w FROM put_at WHERE part = ?");
    for (sqlite::Statement rows(database, "SELECT * FROM parts"); rows.next_row();) {
        const std::int64_t id = rows.integer();
        Part part = read_part(rows, id);
        part.put_at = part.anchored ? std::nullopt : read_put_at(put_at, id);
        loader.add(static_cast<ObjectId>(id), part);
    }
    for (sqlite::Statement rows(database, "SELECT * FROM pieces"); rows.next_row();) {
        const std::int64_t id = rows.integer();
        loader.add(static_cast<ObjectId>(id), read_piece(rows, id));
    }
    sqlite::Statement guests(database, "SELECT player FROM guests WHERE area = ? ORDER BY player");
    for (sqlite::Statement rows(database, "SELECT * FROM areas"); rows.next_row();) {
        read_area(rows, guests, loader);
    }
    for (sqlite::Statement rows(database, "SELECT * FROM traits"); rows.next_row();) {
        read_trait(rows, loader);
    }
    for (sqlite::Statement rows(database, "SELECT * FROM blueprints"); rows.next_row();) {
        read_blueprint(rows, database, loader);
    }
    const auto last_id = static_cast<ObjectId>(sqlite::query_integer(database, "SELECT last_removed_id FROM world"));
    return std::move(loader).finish(last_id);
}

Receipts read_receipts(const sqlite::Database& database) {
    Receipts receipts;
    for (sqlite::Statement rows(database, "SELECT * FROM receipts"); rows.next_row();) {
        const PageKey key{static_cast<PlayerId>(rows.integer()), static_cast<PageId>(rows.integer())};
        const std::string record = rows.text();
        receipts.push_back({key, std::vector<std::uint8_t>(record.begin(), record.end())});
    }
    return receipts;
}

CharacterPositions read_characters(const sqlite::Database& database) {
    CharacterPositions characters;
    for (sqlite::Statement rows(database, "SELECT * FROM characters"); rows.next_row();) {
        const std::int64_t id = rows.integer();
        const Vec3 feet{rows.real(), rows.real(), rows.real()};
        require(id > 0 && std::in_range<std::underlying_type_t<PlayerId>>(id) && is_within_limits(feet),
                "the character of player", id);
        characters.push_back({static_cast<PlayerId>(id), feet});
    }
    return characters;
}

std::optional<GameRecord> read_game(const sqlite::Database& database) {
    std::optional<GameRecord> game;
    for (sqlite::Statement rows(database, "SELECT * FROM game"); rows.next_row();) {
        const std::int64_t id = rows.integer();
        game = {rows.text(), Vec3{rows.real(), rows.real(), rows.real()}, Vec3{rows.real(), rows.real(), rows.real()}};
        const std::int64_t hash = rows.integer();
        if (id != 1 || !std::in_range<std::uint32_t>(hash) || !is_sound(*game)) {
            throw sqlite::Error("it is damaged at the record of its game");
        }
        game->ground_hash = static_cast<std::uint32_t>(hash);
    }
    return game;
}

void check_other_rows(const sqlite::Database& database) {
    static_cast<void>(read_characters(database));
    static_cast<void>(read_game(database));
    static_cast<void>(read_stamp(database));
}

bool is_sound(const GameRecord& game) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
        return game.grid_spacing[axis] > 0 && std::isfinite(game.grid_spacing[axis]) &&
               std::isfinite(game.grid_origin[axis]);
    });
}

}  // namespace trowel
