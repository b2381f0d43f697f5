#include "postgres/snapshots.hpp"

#include "postgres/row_log.hpp"
#include "postgres/tables.hpp"

#include <fstream>

namespace trowel::postgres {
namespace {

constexpr std::size_t bytes_in_piece = std::size_t{1} << 20U;

bool download_snapshot(ConnectionPool& database, const WorldRow& world, const std::filesystem::path& path) {
    std::ofstream file(path, std::ios::binary);
    for (std::int64_t start = 0; start < world.snapshot_bytes && file;) {
        const Rows piece =
            database.run("SELECT data FROM trowel_snapshots WHERE world = $1 AND snapshot = $2 AND start = $3",
                         {world.id, world.snapshot, start});
        const wire::ByteView bytes = piece.empty() ? wire::ByteView() : piece.bytes(0, 0);
        if (bytes.empty()) {
            return false;
        }
        file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        start += std::ssize(bytes);
    }
    if (!file.flush()) {
        throw std::runtime_error("cannot write its working copy, " + path.string());
    }
    return true;
}

void upload_pieces(ConnectionPool& database, std::int64_t world, const UploadedSnapshot& snapshot,
                   const std::filesystem::path& file, const std::function<void()>& check) {
    std::ifstream bytes(file, std::ios::binary);
    wire::Bytes piece;
    for (std::int64_t start = 0; start < snapshot.bytes; start += std::ssize(piece)) {
        check();
        piece.resize(std::min(bytes_in_piece, static_cast<std::size_t>(snapshot.bytes - start)));
        if (!bytes.read(reinterpret_cast<char*>(piece.data()), std::ssize(piece))) {
            throw std::runtime_error("cannot read " + file.string());
        }
        database.run("INSERT INTO trowel_snapshots VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                     {world, snapshot.id, start, wire::ByteView(piece)});
    }
}

}  // namespace

std::optional<WorldRow> WorldRow::first_of(const Rows& rows) {
    if (rows.empty()) {
        return std::nullopt;
    }
    const auto at = [&](int column) { return rows.integer(0, column); };
    return WorldRow{at(0), at(1), at(2), at(3), at(4), at(5), at(6)};
}

std::optional<std::int64_t> download_world(ConnectionPool& database, const WorldRow& world,
                                           const std::filesystem::path& file) {
    if (!download_snapshot(database, world, file)) {
        return std::nullopt;
    }
    const sqlite::Database copy(file);
    // Whatever a trigger did is in the records already.
    sqlite3_db_config(copy.handle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    copy.execute("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; BEGIN");
    RowReplayer replayer(copy);
    std::int64_t weight = 0;
    for (std::int64_t done = world.snapshot_record; done < world.last_record;) {
        const std::int64_t last = std::min(done + 500, world.last_record);
        const Rows records = database.run(
            "SELECT data FROM trowel_log WHERE world = $1 AND record > $2 AND record <= $3 ORDER BY record",
            {world.id, done, last});
        if (records.size() != last - done) {
            return std::nullopt;
        }
        for (int index = 0; index < records.size(); ++index) {
            replayer.replay(records.bytes(index, 0));
            weight += weight_of_record(records.bytes(index, 0));
        }
        done = last;
    }
    copy.execute("COMMIT");
    return weight;
}

UploadedSnapshot upload_snapshot(ConnectionPool& database, std::int64_t world, const std::filesystem::path& file,
                                 const std::function<void()>& check) {
    const UploadedSnapshot snapshot{new_id(database), static_cast<std::int64_t>(std::filesystem::file_size(file))};
    try {
        upload_pieces(database, world, snapshot, file, check);
    } catch (const std::runtime_error&) {
        database.run("DELETE FROM trowel_snapshots WHERE world = $1 AND snapshot = $2", {world, snapshot.id});
        throw;
    }
    return snapshot;
}

void delete_up_to(ConnectionPool& database, std::int64_t world, std::int64_t record, std::int64_t snapshot) {
    constexpr const char* statement = R"sql(
        WITH records AS (
            DELETE FROM trowel_log WHERE world = $1 AND record = ANY (ARRAY(
                SELECT record FROM trowel_log WHERE world = $1 AND record <= $2 LIMIT 5000
            )) RETURNING 1
        ), pieces AS (
            DELETE FROM trowel_snapshots WHERE world = $1 AND (snapshot, start) IN (
                SELECT snapshot, start FROM trowel_snapshots WHERE world = $1 AND snapshot <= $3 LIMIT 32
            ) RETURNING 1
        )
        SELECT FROM records UNION ALL SELECT FROM pieces LIMIT 1
    )sql";
    while (!database.run(statement, {world, record, snapshot}).empty()) {
    }
}

}  // namespace trowel::postgres
