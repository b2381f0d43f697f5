#include "store/row_reader.hpp"

#include "store/columns.hpp"
#include "store/group_rows.hpp"
#include "store/stamp.hpp"
#include "wire/codec.hpp"
#include "world/internals.hpp"
#include "world/soundness.hpp"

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

bool is_object_id(std::int64_t id) {
    return id > 0 && static_cast<ObjectId>(id) < first_provisional_id;
}

template <Described Record>
sqlite::Statement select_rows(const sqlite::Database& database, const std::string& keys, const std::string& source) {
    return {database, ("SELECT " + keys + ", " + columns_of<Record>() + " FROM " + source).c_str()};
}

/// From the row's next columns. `kind` and `id` name the row if it is damaged.
template <Described Record>
Record read_record(sqlite::Statement& row, const char* kind, std::int64_t id) {
    Record record{};
    ColumnReader reader{row};
    describe(record, reader);
    require(reader.fits, kind, id);
    return record;
}

std::vector<PlayerId> read_players(sqlite::Statement& rows, std::int64_t id) {
    std::vector<PlayerId> players;
    for (rows.start(id); rows.next_row();) {
        players.push_back(static_cast<PlayerId>(rows.integer()));
    }
    return players;
}

/// Reads the objects of the world, or those of one of its blueprints.
class ObjectReader {
public:
    /// The name is empty for the world's.
    ObjectReader(const sqlite::Database& database, const std::string& blueprint)
        : blueprint_(blueprint),
          spots_(select_rows<Spot>(database, "piece", "spots WHERE blueprint = ? AND piece = ?")),
          group_paths_(read_group_paths(database, blueprint)) {
        sqlite::Statement rows(database, "SELECT object, data FROM attachments WHERE blueprint = ?");
        for (rows.start(blueprint); rows.next_row();) {
            const std::int64_t id = rows.integer();
            const std::string data = rows.text();
            const auto decoded = wire::decode_message<Attachments>(wire::Bytes(data.begin(), data.end()));
            require(decoded.has_value(), "the attachments of object", id);
            attachments_[id] = decoded.value_or(Attachments());
        }
    }

    /// Calls `take(id, object)` for each row.
    template <class Kind>
    void read(sqlite::Statement& rows, const char* kind, auto take) {
        while (rows.next_row()) {
            const std::int64_t id = rows.integer();
            Kind object = read_record<Kind>(rows, kind, id);
            if (const auto found = attachments_.find(id); found != attachments_.end()) {
                object.attachments = found->second;
            }
            if (const auto found = group_paths_.find(id); found != group_paths_.end()) {
                object.group_path = found->second;
            }
            if constexpr (std::same_as<Kind, Piece>) {
                object.placement.spot = object.is_free() ? read_spot(id) : std::nullopt;
            }
            require(is_object_id(id) && !find_flaw(static_cast<ObjectId>(id), object), kind, id);
            take(static_cast<ObjectId>(id), object);
        }
    }

private:
    [[nodiscard]] std::optional<Spot> read_spot(std::int64_t id) {
        std::optional<Spot> spot;
        for (spots_.start(blueprint_, id); spots_.next_row();) {
            const std::int64_t number = spots_.integer();
            spot = read_record<Spot>(spots_, "piece", number);
        }
        return spot;
    }

    std::string blueprint_;
    sqlite::Statement spots_;
    std::unordered_map<std::int64_t, GroupPath> group_paths_;
    std::map<std::int64_t, Attachments> attachments_;
};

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
    ObjectReader objects(database, "");
    sqlite::Statement put_at = select_rows<Spot>(database, "part", "put_at WHERE part = ?");
    sqlite::Statement parts = select_rows<Part>(database, "id", "parts");
    objects.read<Part>(parts, "part", [&](ObjectId id, Part& part) {
        if (!part.anchored) {
            for (put_at.start(id); put_at.next_row();) {
                const std::int64_t number = put_at.integer();
                part.put_at = read_record<Spot>(put_at, "part", number);
                require(!find_flaw(id, part), "part", number);
            }
        }
        loader.add(id, part);
    });
    sqlite::Statement pieces = select_rows<Piece>(database, "id", "pieces");
    objects.read<Piece>(pieces, "piece", [&](ObjectId id, const Piece& piece) { loader.add(id, piece); });
}

void load_areas(const sqlite::Database& database, WorldLoader& loader) {
    sqlite::Statement guests(database, "SELECT player FROM guests WHERE area = ? ORDER BY player");
    for (sqlite::Statement rows = select_rows<Area>(database, "id", "areas"); rows.next_row();) {
        const std::int64_t id = rows.integer();
        auto area = read_record<Area>(rows, "area", id);
        area.guests = read_players(guests, id);
        require(is_object_id(id) && !find_flaw(area), "area", id);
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
