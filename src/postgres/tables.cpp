#include "postgres/tables.hpp"

namespace trowel::postgres {
namespace {

constexpr std::int64_t tables_version = 1;

/// The lock is for processes that start together, and ends with the transaction.
constexpr const char* table_definitions = R"sql(
    SELECT pg_advisory_xact_lock(1416785783);

    CREATE TABLE IF NOT EXISTS trowel_fleet (version bigint NOT NULL, secret text NOT NULL);
    INSERT INTO trowel_fleet SELECT 1, gen_random_uuid()::text || gen_random_uuid()::text
    WHERE NOT EXISTS (SELECT FROM trowel_fleet);

    CREATE TABLE IF NOT EXISTS trowel_keys (hash text PRIMARY KEY);

    -- A process has one lease for all its worlds, so that a world in which nothing happens costs no writes.
    CREATE TABLE IF NOT EXISTS trowel_leases (
        process bigint PRIMARY KEY,
        address text NOT NULL,
        game text NOT NULL,
        expires timestamptz NOT NULL
    );

    CREATE SEQUENCE IF NOT EXISTS trowel_ids;

    -- Each commit rewrites its world's row, so each page keeps room for that.
    CREATE TABLE IF NOT EXISTS trowel_worlds (
        id bigint PRIMARY KEY,
        name text COLLATE "C" NOT NULL UNIQUE,
        creator text,
        epoch bigint NOT NULL DEFAULT 0,           -- Rises each time a process takes the world.
        lease bigint,                              -- The world is free if trowel_leases has no such process.
        format bigint NOT NULL,                    -- Of the snapshot, and of the log after it.
        snapshot bigint NOT NULL,
        snapshot_bytes bigint NOT NULL,
        snapshot_record bigint NOT NULL DEFAULT 0, -- The last record that the snapshot includes.
        last_record bigint NOT NULL DEFAULT 0
    ) WITH (fillfactor = 50);
    CREATE INDEX IF NOT EXISTS trowel_worlds_by_creator ON trowel_worlds (creator) WHERE creator IS NOT NULL;

    -- Worlds that are being added or deleted, so that what a killed process leaves of one can be found.
    CREATE TABLE IF NOT EXISTS trowel_unnamed (world bigint PRIMARY KEY, delete_after timestamptz NOT NULL);

    -- A snapshot is a world file, in pieces.
    CREATE TABLE IF NOT EXISTS trowel_snapshots (
        world bigint, snapshot bigint, start bigint,
        data bytea NOT NULL,
        PRIMARY KEY (world, snapshot, start)
    );

    -- row_log.hpp says what a record is.
    CREATE TABLE IF NOT EXISTS trowel_log (
        world bigint, record bigint,
        epoch bigint NOT NULL,
        data bytea NOT NULL,
        PRIMARY KEY (world, record)
    );
    ALTER TABLE trowel_log ALTER data SET STORAGE EXTERNAL;
)sql";

}  // namespace

std::string set_up_tables(ConnectionPool& database) {
    if (database.run("SELECT WHERE to_regclass('trowel_fleet') IS NOT NULL").empty()) {
        Connection(database.url()).execute(table_definitions);
    }
    const Rows fleet = database.run("SELECT version, secret FROM trowel_fleet");
    if (fleet.size() != 1) {
        throw Error("the table trowel_fleet must have one row");
    }
    if (fleet.integer(0, 0) > tables_version) {
        throw Error("a later version of Trowel has changed its tables");
    }
    return fleet.text(0, 1);
}

std::int64_t new_id(ConnectionPool& database) {
    return database.run("SELECT nextval('trowel_ids')").integer(0, 0);
}

}  // namespace trowel::postgres
