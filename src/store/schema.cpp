#include "store/schema.hpp"

#include "store/chunk_migration.hpp"

#include <array>

namespace trowel {
namespace {

constexpr std::int64_t application_id = 0x54726F77;  // "Trow"

/// Step n takes a file from format n to format n + 1. A released step never changes.
constexpr std::array migrations{
    R"sql(
    CREATE TABLE world (last_removed_id INTEGER NOT NULL) STRICT;
    INSERT INTO world VALUES (0);

    CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, role INTEGER NOT NULL) STRICT;

    CREATE TABLE parts (
        id INTEGER PRIMARY KEY,
        shape INTEGER NOT NULL,
        x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,
        size_x REAL NOT NULL, size_y REAL NOT NULL, size_z REAL NOT NULL,
        rotation_x INTEGER NOT NULL, rotation_y INTEGER NOT NULL,
        rotation_z INTEGER NOT NULL, rotation_w INTEGER NOT NULL,
        material INTEGER NOT NULL,
        color INTEGER NOT NULL,
        transparency REAL NOT NULL,
        reflectance REAL NOT NULL,
        anchored INTEGER NOT NULL,
        protected INTEGER NOT NULL,
        collides INTEGER NOT NULL,
        name TEXT NOT NULL,
        placed_by INTEGER NOT NULL
    ) STRICT;
    )sql",
    R"sql(
    CREATE TABLE pieces (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        slot INTEGER NOT NULL,
        size_x INTEGER NOT NULL, size_y INTEGER NOT NULL, size_z INTEGER NOT NULL,
        x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        variant TEXT NOT NULL,
        lift REAL NOT NULL,
        placed_by INTEGER NOT NULL,
        storage INTEGER -- Null while it stands; 0 is the world's.
    ) STRICT;

    CREATE TABLE areas (
        id INTEGER PRIMARY KEY,
        x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,
        half_size_x REAL NOT NULL, half_size_z REAL NOT NULL,
        radius REAL NOT NULL,
        low_level INTEGER, high_level INTEGER,
        access INTEGER NOT NULL,
        owner INTEGER NOT NULL,
        marker INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE guests (area INTEGER, player INTEGER, PRIMARY KEY (area, player)) STRICT, WITHOUT ROWID;

    CREATE TABLE traits (
        holder_kind INTEGER, holder INTEGER, name TEXT,
        number INTEGER, text TEXT, -- One of them is null.
        audience INTEGER NOT NULL,
        PRIMARY KEY (holder_kind, holder, name)
    ) STRICT, WITHOUT ROWID;
    )sql",
    R"sql(
    ALTER TABLE parts ADD COLUMN group_id INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE pieces ADD COLUMN group_id INTEGER NOT NULL DEFAULT 0;

    CREATE TABLE trust (player INTEGER, trusted INTEGER, PRIMARY KEY (player, trusted)) STRICT, WITHOUT ROWID;

    CREATE TABLE blueprints (name TEXT PRIMARY KEY, author INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    -- Here an id is the object's place in its blueprint, from 1.
    CREATE TABLE blueprint_parts AS SELECT name AS blueprint, * FROM parts WHERE FALSE;
    CREATE TABLE blueprint_pieces AS SELECT name AS blueprint, * FROM pieces WHERE FALSE;
    CREATE UNIQUE INDEX parts_by_blueprint ON blueprint_parts (blueprint, id);
    CREATE UNIQUE INDEX pieces_by_blueprint ON blueprint_pieces (blueprint, id);
    )sql",
    R"sql(
    ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

    CREATE TABLE receipts (
        player INTEGER, page INTEGER,
        record BLOB NOT NULL,
        PRIMARY KEY (player, page)
    ) STRICT, WITHOUT ROWID;

    -- The rest is the server's. The identity is no secret: it only tells a browser's worlds apart.
    CREATE TABLE server (identity TEXT NOT NULL, address TEXT NOT NULL) STRICT;
    INSERT INTO server VALUES (lower(hex(randomblob(8))), '');
    CREATE TABLE keys (
        id INTEGER PRIMARY KEY,
        hash TEXT NOT NULL UNIQUE,
        kind INTEGER NOT NULL,
        player TEXT NOT NULL -- By name, so that a key can be saved before its player is.
    ) STRICT;
    )sql",
    R"sql(
    ALTER TABLE pieces ADD COLUMN swing INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE blueprint_pieces ADD COLUMN swing INTEGER NOT NULL DEFAULT 0;

    -- Where each loose part was put that has since come to rest somewhere else.
    CREATE TABLE put_at (
        part INTEGER PRIMARY KEY,
        x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,
        rotation_x INTEGER NOT NULL, rotation_y INTEGER NOT NULL,
        rotation_z INTEGER NOT NULL, rotation_w INTEGER NOT NULL
    ) STRICT;
    )sql",
    R"sql(
    -- Where each player's feet last were.
    CREATE TABLE characters (player INTEGER PRIMARY KEY, x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL) STRICT;

    -- The game that last wrote to the world, if one has.
    CREATE TABLE game (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        name TEXT NOT NULL,
        spacing_x REAL NOT NULL, spacing_y REAL NOT NULL, spacing_z REAL NOT NULL,
        origin_x REAL NOT NULL, origin_y REAL NOT NULL, origin_z REAL NOT NULL,
        ground_hash INTEGER NOT NULL
    ) STRICT;

    -- It ties a log to its file. stamp.cpp finds the row by its bytes, so this table never changes, and no other has
    -- rows of just three blobs.
    CREATE TABLE stamp (previous BLOB NOT NULL, latest BLOB NOT NULL, edit BLOB NOT NULL) STRICT;
    INSERT INTO stamp VALUES (randomblob(16), randomblob(16), randomblob(16));
    )sql",
    R"sql(
    -- Only of the objects that have any. With a blueprint's name, `object` is a place in that blueprint.
    CREATE TABLE attachments (
        blueprint TEXT, object INTEGER,
        data BLOB NOT NULL,
        PRIMARY KEY (blueprint, object)
    ) STRICT, WITHOUT ROWID;
    )sql",
    R"sql(
    -- A team is known by the hash of its name, and 0 is none.
    ALTER TABLE players ADD COLUMN team INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE areas ADD COLUMN team INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE pieces ADD COLUMN storage_team INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE blueprint_pieces ADD COLUMN storage_team INTEGER NOT NULL DEFAULT 0;
    -- What copies of a blueprint's objects start with, by the ids that the objects had.
    CREATE TABLE blueprint_traits (
        blueprint TEXT, source INTEGER, name TEXT,
        number INTEGER, text TEXT, -- One of them is null.
        PRIMARY KEY (blueprint, source, name)
    ) STRICT, WITHOUT ROWID;
    ALTER TABLE world ADD COLUMN clock INTEGER NOT NULL DEFAULT 0;
    -- The latest answers to a backend's requests, by their idempotency keys.
    CREATE TABLE replies (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, answer BLOB NOT NULL) STRICT;
    )sql",
    R"sql(
        -- Where each free piece stands. With a blueprint's name, `piece` is a place in that blueprint.
        CREATE TABLE spots (
            blueprint TEXT, piece INTEGER,
            x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,
            rotation_x INTEGER NOT NULL, rotation_y INTEGER NOT NULL,
            rotation_z INTEGER NOT NULL, rotation_w INTEGER NOT NULL,
            PRIMARY KEY (blueprint, piece)
        ) STRICT, WITHOUT ROWID;
    )sql",
    R"sql(
    -- src/history/log_rows.hpp says what the rows are.
    CREATE TABLE history (key INTEGER PRIMARY KEY, data BLOB NOT NULL) STRICT;
    -- A group that has gone can come back from the history, so its id must not be given out again.
    ALTER TABLE world ADD COLUMN last_left_group INTEGER NOT NULL DEFAULT 0;
    -- Where a command on the same machine reaches the server, whatever proxy players come through.
    ALTER TABLE server ADD COLUMN direct_address TEXT NOT NULL DEFAULT '';
    )sql",
    R"sql(
    -- The groups that have a name, a parent or a group within them. A parent is an earlier row's id, or 0.
    CREATE TABLE group_paths (
        id INTEGER PRIMARY KEY,
        parent INTEGER NOT NULL, group_id INTEGER NOT NULL, name TEXT NOT NULL,
        UNIQUE (parent, group_id, name)
    ) STRICT;
    -- The innermost of those that each object is in. With a blueprint's name, `object` is a place in that blueprint.
    CREATE TABLE group_members (
        blueprint TEXT, object INTEGER,
        path INTEGER NOT NULL,
        PRIMARY KEY (blueprint, object)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX members_by_path ON group_members (path);
    )sql",
    R"sql(
    -- object_chunks.hpp says what the rows are. From here on, only the objects of blueprints have a row each.
    CREATE TABLE part_chunks (chunk INTEGER PRIMARY KEY, objects BLOB NOT NULL) STRICT;
    CREATE TABLE piece_chunks (chunk INTEGER PRIMARY KEY, objects BLOB NOT NULL) STRICT;
    )sql",
};
static_assert(migrations.size() == present_format);

}  // namespace

void check_not_later(std::int64_t format) {
    if (format > present_format) {
        throw sqlite::Error("a later version of Trowel saved it, in format " + std::to_string(format) +
                            "; this one reads up to " + std::to_string(present_format));
    }
}

int format_of(const sqlite::Database& database) {
    if (sqlite::query_integer(database, "SELECT count(*) FROM sqlite_schema") == 0) {
        return 0;
    }
    const std::int64_t format = sqlite::query_integer(database, "PRAGMA user_version");
    if (sqlite::query_integer(database, "PRAGMA application_id") != application_id || format < 1) {
        throw sqlite::Error("it is a database, but not a Trowel world");
    }
    check_not_later(format);
    return static_cast<int>(format);
}

void migrate(const sqlite::Database& database, int format) {
    constexpr std::size_t step_to_chunks = 11;
    for (auto step = static_cast<std::size_t>(format); step < migrations.size(); ++step) {
        database.execute(migrations.at(step));
        if (step == step_to_chunks) {
            move_objects_into_chunks(database);
        }
    }
    if (format < present_format) {
        database.execute("PRAGMA application_id = " + std::to_string(application_id));
        database.execute("PRAGMA user_version = " + std::to_string(present_format));
    }
}

}  // namespace trowel
