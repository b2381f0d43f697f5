#include "store/checks.hpp"
#include "store/file_lock.hpp"
#include "store/row_reader.hpp"
#include "store/row_writer.hpp"
#include "store/schema.hpp"

#include <trowel/store/world_file.hpp>
#include <trowel/world/transaction.hpp>

#include <utility>

namespace trowel {
namespace {

[[noreturn]] void fail_to_open(const std::filesystem::path& path, const std::exception& cause) {
    throw WorldFileError("cannot open the world " + path.string() + ": " + cause.what());
}

std::filesystem::path checked(const std::filesystem::path& path) {
    check_before_opening(path);
    return path;
}

World migrate_and_read(const sqlite::Database& database, int format, const Writes& starter) {
    check_pages(database);
    migrate(database, format);
    if (format == 0) {
        World empty;
        RowWriter(database).write(commit(empty, starter));
    }
    return read_rows(database);
}

/// Nothing is written until all of it has been read, so a file that is refused stays as it was.
World open_world(const sqlite::Database& database, const std::filesystem::path& path, const Writes& starter) {
    constexpr std::uintmax_t bytes_worth_a_thread = 1U << 20U;
    const int format = format_of(database);
    database.execute("PRAGMA synchronous = FULL; BEGIN");
    World world = format == present_format && std::filesystem::file_size(path) > bytes_worth_a_thread
                      ? read_while_checking(database, path)
                      : migrate_and_read(database, format, starter);
    // The limit lets the log shrink again after a large edit, or a backup that has held it open.
    database.execute("COMMIT; PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 67108864");
    database.accept();
    return world;
}

/// A commit whose flush failed may still be whole in the log, where it would count after a crash. The next write goes
/// over it, so one is made at once, if the disk allows.
void overwrite_failed_commit(const sqlite::Database& database) {
    try {
        stamp_format(database);
    } catch (const sqlite::Error&) {
        database.roll_back();
    }
}

}  // namespace

/// The lock comes first and so goes last: closing any descriptor of a file drops SQLite's own locks on it.
struct WorldFile::Connection {
    FileLock lock;
    sqlite::Database database;
    std::optional<World> as_opened;
    RowWriter writer;

    Connection(const std::filesystem::path& path, const Writes& starter)
        : lock(path), database(checked(path)), as_opened(open_world(database, path, starter)), writer(database) {}
};

WorldFile::WorldFile(const std::filesystem::path& path, const Writes& starter) : path_(path) {
    try {
        connection_ = std::make_unique<Connection>(path, starter);
    } catch (const std::runtime_error& cause) {
        fail_to_open(path, cause);
    }
}

WorldFile::~WorldFile() = default;

World WorldFile::load() {
    try {
        std::optional<World> world = std::exchange(connection_->as_opened, std::nullopt);
        return world ? std::move(*world) : read_rows(connection_->database);
    } catch (const sqlite::Error& cause) {
        fail_to_open(path_, cause);
    }
}

Receipts WorldFile::receipts() const {
    try {
        return read_receipts(connection_->database);
    } catch (const sqlite::Error& cause) {
        fail_to_open(path_, cause);
    }
}

void WorldFile::save(const Commit& commit, Done done) {
    const sqlite::Database& database = connection_->database;
    connection_->as_opened.reset();
    std::optional<std::string> failure;
    try {
        database.execute("BEGIN IMMEDIATE");
        for (const Changes& changes : commit.changes) {
            connection_->writer.write(changes);
        }
        connection_->writer.write(commit.receipts);
        if (commit.changes.empty()) {
            stamp_format(database);
        }
        database.execute("COMMIT");
    } catch (const sqlite::Error& cause) {
        const bool has_written = !database.is_locked_out();
        database.roll_back();
        if (has_written) {
            overwrite_failed_commit(database);
        }
        failure = cause.what();
    }
    done(failure);
}

World read_world(const std::filesystem::path& path) {
    try {
        const sqlite::Database database(path);
        database.execute("BEGIN");
        const int format = format_of(database);
        if (format == 0) {
            throw sqlite::Error("it is empty");
        }
        check_pages(database);
        if (format == present_format) {
            return read_rows(database);
        }
        const sqlite::Database copy = database.copy_in_memory();
        migrate(copy, format);
        return read_rows(copy);
    } catch (const std::runtime_error& cause) {
        fail_to_open(path, cause);
    }
}

}  // namespace trowel
