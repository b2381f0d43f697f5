#include "store/row_reader.hpp"

#include "store/object_chunks.hpp"
#include "store/record_rows.hpp"
#include "store/stamp.hpp"
#include "world/internals.hpp"
#include "world/soundness.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace trowel {
namespace {

std::vector<PlayerId> read_players(sqlite::Statement& rows, std::int64_t id) {
    std::vector<PlayerId> players;
    for (rows.start(id); rows.next_row();) {
        players.push_back(static_cast<PlayerId>(rows.integer()));
    }
    return players;
}

void load_players(const sqlite::Database& database, WorldLoader& loader) {
    sqlite::Statement trust(database, "SELECT trusted FROM trust WHERE player = ? ORDER BY trusted");
    for (sqlite::Statement rows = select_rows<Player>(database, "id", "players"); rows.next_row();) {
        const std::int64_t id = rows.integer();
        auto player = read_record<Player>(rows, "player", id);
        player.trusted = read_players(trust, id);
        require(id > 0 && !find_out_of_range(player), "player", id);
        loader.add(static_cast<PlayerId>(id), std::move(player));
    }
}

void load_objects(const sqlite::Database& database, WorldLoader& loader) {
    read_chunks<Part>(database, [&](ObjectId id, const Part& part) { loader.add(id, part); });
    read_chunks<Piece>(database, [&](ObjectId id, const Piece& piece) {
        require(!WorldInternals::has_loaded(loader, id), "piece", static_cast<std::int64_t>(id));
        loader.add(id, piece);
    });
}

void load_areas(const sqlite::Database& database, WorldLoader& loader) {
    sqlite::Statement guests(database, "SELECT player FROM guests WHERE area = ? ORDER BY player");
    for (sqlite::Statement rows = select_rows<Area>(database, "id", "areas"); rows.next_row();) {
        const std::int64_t id = rows.integer();
        auto area = read_record<Area>(rows, "area", id);
        area.guests = read_players(guests, id);
        require(is_object_id(id) && !find_flaw(area) && !WorldInternals::has_loaded(loader, static_cast<ObjectId>(id)),
                "area", id);
        loader.add(static_cast<ObjectId>(id), area);
    }
}

void load_traits(const sqlite::Database& database, WorldLoader& loader) {
    for (auto rows = select_rows<Trait>(database, "holder, " + columns_of<TraitKey>(), "traits"); rows.next_row();) {
        const std::int64_t holder = rows.integer();
        auto key = read_record<TraitKey>(rows, "a trait of", holder);
        auto trait = read_record<Trait>(rows, "a trait of", holder);
        require(is_trait_name(key.name) && is_sound(trait.value), "a trait of", holder);
        loader.add(std::move(key), std::move(trait));
    }
}

Build read_build(const sqlite::Database& database, const std::string& blueprint) {
    std::map<ObjectId, Object> by_place;
    const auto keep = [&](ObjectId place, auto& object) { by_place.emplace(place, std::move(object)); };
    ObjectReader objects(database, blueprint);
    sqlite::Statement parts = select_rows<Part>(database, "id", "blueprint_parts WHERE blueprint = ?");
    parts.start(blueprint);
    objects.read<Part>(parts, "part", keep);
    sqlite::Statement pieces = select_rows<Piece>(database, "id", "blueprint_pieces WHERE blueprint = ?");
    pieces.start(blueprint);
    objects.read<Piece>(pieces, "piece", keep);
    Build build;
    for (auto& entry : by_place) {
        build.push_back(std::move(entry.second));
    }
    return build;
}

CopiedTraits read_copied_traits(const sqlite::Database& database, const std::string& blueprint) {
    CopiedTraits traits;
    sqlite::Statement rows(database, "SELECT source, name, number, text FROM blueprint_traits WHERE blueprint = ?");
    for (rows.start(blueprint); rows.next_row();) {
        Traits& of_source = traits[static_cast<ObjectId>(rows.integer())];
        ColumnReader{rows}.read(of_source[rows.text()]);
    }
    return traits;
}

void load_blueprints(const sqlite::Database& database, WorldLoader& loader) {
    for (sqlite::Statement rows = select_rows<Blueprint>(database, "name, author", "blueprints"); rows.next_row();) {
        std::string name = rows.text();
        const std::int64_t author = rows.integer();
        auto blueprint = read_record<Blueprint>(rows, "a blueprint by player", author);
        blueprint.build = read_build(database, name);
        blueprint.traits = read_copied_traits(database, name);
        require(!name.empty() && !blueprint.build.empty() && is_sound(blueprint.traits), "a blueprint by player",
                author);
        loader.add(std::move(name), std::move(blueprint));
    }
}

}  // namespace

World read_rows(const sqlite::Database& database) {
    WorldLoader loader;
    for (const auto load : {load_players, load_objects, load_areas, load_traits, load_blueprints}) {
        load(database, loader);
    }
    const auto last_id = static_cast<ObjectId>(sqlite::query_integer(database, "SELECT last_removed_id FROM world"));
    const auto clock = static_cast<std::uint64_t>(sqlite::query_integer(database, "SELECT clock FROM world"));
    if (clock > max_clock) {
        throw sqlite::Error("it is damaged at its clock");
    }
    World world = std::move(loader).finish(last_id);
    world.set_clock(clock);
    WorldInternals::reserve_group(
        world, static_cast<GroupId>(sqlite::query_integer(database, "SELECT last_left_group FROM world")));
    return world;
}

World read_only_players(const sqlite::Database& database) {
    WorldLoader loader;
    load_players(database, loader);
    return std::move(loader).finish(ObjectId::none);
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
    for (sqlite::Statement rows = select_rows<GameRecord>(database, "id", "game"); rows.next_row();) {
        const std::int64_t id = rows.integer();
        ColumnReader reader{rows};
        describe(game.emplace(GameRecord()), reader);
        if (id != 1 || !reader.fits || find_out_of_range(*game)) {
            throw sqlite::Error("it is damaged at the record of its game");
        }
    }
    return game;
}

void check_other_rows(const sqlite::Database& database) {
    static_cast<void>(read_characters(database));
    static_cast<void>(read_game(database));
    static_cast<void>(read_stamp(database));
}

}  // namespace trowel
