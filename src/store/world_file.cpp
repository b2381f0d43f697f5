#include "base/paths.hpp"
#include "history/log_writer.hpp"
#include "history/rewind.hpp"
#include "store/checks.hpp"
#include "store/file_monitor.hpp"
#include "store/history_table.hpp"
#include "store/reader.hpp"
#include "store/row_reader.hpp"
#include "store/row_writer.hpp"
#include "store/schema.hpp"
#include "store/transaction_log.hpp"

#include <trowel/store/world_file.hpp>
#include <trowel/world/transaction.hpp>

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

template <class Rows>
Rows read_or_fail(const std::filesystem::path& path, const sqlite::Database& database,
                  Rows (&read)(const sqlite::Database&)) {
    try {
        return read(database);
    } catch (const sqlite::Error& cause) {
        fail_to_open(path, cause);
    }
}

sqlite::Database open_to_hold(const std::filesystem::path& path, bool is_working_copy) {
    check_before_creating(path);
    sqlite::Database database(path, sqlite::Mode::create);
    check_before_reading(database);
    if (database.file().is_reserved()) {
        throw sqlite::Error(sqlite::in_use);
    }
    check_writable(database);
    database.execute(is_working_copy ? "PRAGMA synchronous = OFF" : "PRAGMA synchronous = FULL");
    return database;
}

/// The claim is one of SQLite's own locks, so it goes with the file under any name. It is taken through a connection
/// that never reads, since SQLite 3.53 refuses it to one that shares its log's index with another process.
void claim(const sqlite::Database& database, const sqlite::Database& lock) {
    // Reading makes the log. Others take a held world without one for a hard link.
    static_cast<void>(format_of(database));
    if (!lock.file().try_reserve()) {
        throw sqlite::Error(sqlite::in_use);
    }
}

bool has_log_open(const sqlite::Database& database) {
    sqlite::Statement mode(database, "PRAGMA journal_mode");
    return mode.next_row() && mode.text() == "wal";
}

/// This needs the file to itself. So it fails while a version from before format 6 holds the world, although those
/// claim it in another way.
void close_log(const sqlite::Database& database) {
    try {
        database.execute("PRAGMA journal_mode = DELETE");
    } catch (const sqlite::Error&) {
        if (database.is_locked_out()) {
            throw sqlite::Error(sqlite::in_use);
        }
        throw;
    }
}

struct OpenedRows {
    std::optional<World> world;
    std::string edit;  ///< Of its stamp.
};

/// Within a transaction.
World migrate_and_read(const sqlite::Database& database, const Writes& starter) {
    constexpr std::int64_t bytes_worth_a_thread = 1 << 20;
    const int format = format_of(database);
    const bool is_worth_a_thread = format == present_format && database.file().size() > bytes_worth_a_thread;
    if (!is_worth_a_thread) {
        check_pages(database);
    }
    migrate(database, format);
    if (format == 0) {
        World empty;
        const Changes changes = commit(empty, starter);
        RowWriter(database).write(std::span(&changes, 1));
    }
    World world = is_worth_a_thread ? read_while_checking(database) : read_rows(database);
    check_other_rows(database);
    if (format < first_format_with_history) {
        HistoryTable history(database);
        LogWriter::start(history, system_time(), world.clock());
    }
    return world;
}

OpenedRows open_with_log(const sqlite::Database& database, const sqlite::Database& lock) {
    claim(database, lock);
    database.execute("BEGIN");
    OpenedRows opened{migrate_and_read(database, {}), read_stamp(database).edit};
    database.execute("COMMIT");
    return opened;
}

/// For a new world, a backup, or one of an earlier format. Its stamp goes into the file itself before there is a log.
OpenedRows open_and_start_log(const sqlite::Database& database, const sqlite::Database& lock, const Writes& starter) {
    if (has_log_open(database)) {
        if (format_of(database) != 0) {
            read_any_format(database);
        }
        close_log(database);
    }
    database.execute("BEGIN IMMEDIATE");
    if (has_log_open(database)) {
        throw sqlite::Error(sqlite::in_use);
    }
    World world = migrate_and_read(database, starter);
    renew_stamp(database);
    OpenedRows opened{std::move(world), read_stamp(database).edit};
    database.execute("COMMIT; PRAGMA journal_mode = WAL");
    claim(database, lock);
    return opened;
}

/// Nothing is written until all of it has been read, so a file that is refused stays as it was.
OpenedRows open_world(const sqlite::Database& database, const sqlite::Database& lock, const Writes& starter) {
    const bool is_ready = format_of(database) == present_format && uses_log(database.file());
    OpenedRows opened = is_ready ? open_with_log(database, lock) : open_and_start_log(database, lock, starter);
    // The limit lets the log shrink again after a large edit, or a backup that has held it open.
    database.execute("PRAGMA journal_size_limit = 67108864");
    return opened;
}

/// A commit whose flush failed may still be whole in the log, where it would count after a crash. The next write goes
/// over it, so one is made at once, if the disk allows.
void overwrite_failed_commit(const sqlite::Database& database) {
    try {
        advance_stamp(database);
    } catch (const sqlite::Error&) {
        database.roll_back();
    }
}

/// A log fits the file that it began from, and so any plain copy of that file too. This gives the file a stamp that no
/// earlier copy has, and the next commit starts the log over. A reader can hold that back, and is not waited for.
void restart_log_with_new_stamp(const sqlite::Database& database) {
    advance_stamp(database);
    database.execute("PRAGMA wal_checkpoint(PASSIVE)");
}

bool has_only_motion(const Commit& commit) {
    return (!commit.characters.empty() || commit.clock) && commit.replies.empty() &&
           std::ranges::all_of(commit.changes, &Changes::empty) && commit.receipts.empty() && !commit.game;
}

}  // namespace

struct WorldFile::Connection {
    TransactionLog* log;
    sqlite::Database database;
    sqlite::Database lock;  ///< Closes first, since `database` needs the file to itself to remove the log.
    OpenedRows as_opened;
    RowWriter writer;
    EditStamper stamper;
    FileMonitor monitor;
    HistoryTable history_table{database};
    LogWriter history_writer;
    HistoryReaders history{database.path()};
    bool is_failing = false;
    bool has_restarted_log = false;

    Connection(const std::filesystem::path& path, const Writes& starter, TransactionLog* its_log = nullptr)
        : log(its_log),
          database(open_to_hold(path, log != nullptr)),
          lock(database.path()),
          as_opened(open_world(database, lock, starter)),
          writer(database),
          stamper(database, as_opened.edit),
          monitor(database, stamper) {
        history.set_extent(history_writer.extent(history_table));
        // Opening has read every page, and an edit needs few of them.
        sqlite3_db_release_memory(database.handle());
    }

    /// Answers the cause if it fails.
    std::optional<std::string> write(const Commit& commit) {
        // Nobody is answered for a position or the clock, and the next edit flushes it too. But only a flush shows that
        // a disk is back.
        const bool must_flush = is_failing || !has_only_motion(commit);
        is_failing = true;
        try {
            if (log == nullptr) {
                database.execute(must_flush ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
            }
            if (!has_restarted_log) {
                restart_log_with_new_stamp(database);
                has_restarted_log = true;
            }
            database.execute("BEGIN IMMEDIATE");
            if (!stamper.try_advance()) {
                database.roll_back();
                return "another process has edited the world since this one opened it";
            }
            LogExtent extent;
            write_and_commit(log, database, [&] {
                writer.write(commit);
                history_writer.write(history_table, commit);
                extent = history_writer.extent(history_table);
            });
            history.set_extent(extent);
            stamper.note_commit();
            is_failing = false;
            return std::nullopt;
        } catch (const sqlite::Error& cause) {
            const bool has_written = !database.is_locked_out();
            database.roll_back();
            history_writer = {};
            if (has_written) {
                overwrite_failed_commit(database);
            }
            return cause.what();
        }
    }
};

WorldFile::WorldFile(const std::filesystem::path& path, const Writes& starter) : path_(path) {
    try {
        connection_ = std::make_unique<Connection>(path, starter);
    } catch (const std::runtime_error& cause) {
        fail_to_open(path, cause);
    }
}

WorldFile::WorldFile(TransactionLog& log, const std::filesystem::path& path)
    : path_(path), connection_(std::make_unique<Connection>(path, Writes(), &log)) {}

WorldFile::~WorldFile() {
    static_cast<void>(check_file());
}

World WorldFile::load() {
    std::optional<World> world = std::exchange(connection_->as_opened.world, std::nullopt);
    return world ? std::move(*world) : read_or_fail(path_, connection_->database, read_rows);
}

Receipts WorldFile::receipts() const {
    return read_or_fail(path_, connection_->database, read_receipts);
}

std::optional<CharacterPositions> WorldFile::characters() const {
    return read_or_fail(path_, connection_->database, read_characters);
}

std::optional<GameRecord> WorldFile::game() const {
    return read_or_fail(path_, connection_->database, read_game);
}

HistoryLog* WorldFile::history() {
    return &connection_->history;
}

void WorldFile::save(const Commit& commit, Done done) {
    connection_->as_opened.world.reset();
    const std::optional<std::string> fault = check_file();
    done(fault ? fault : connection_->write(commit));
}

std::optional<std::string> WorldFile::check_file() {
    return connection_->monitor.check();
}

WorldSnapshot read_world_snapshot(const std::filesystem::path& path) {
    return read_unheld(path, [](const sqlite::Database& database) { return read_any_format(database); });
}

WorldSnapshot read_world_snapshot(const std::filesystem::path& path, Timestamp time) {
    std::optional<std::string> shortfall;
    const auto go_back = [&](const sqlite::Database& present, World& world) {
        shortfall = rewind(world, HistoryTable(present), time);
    };
    WorldSnapshot past =
        read_unheld(path, [&](const sqlite::Database& database) { return read_any_format(database, go_back); });
    if (shortfall) {
        throw WorldFileError("cannot read the world " + utf8_of(path) + " as of " + format_time(time) + ": " +
                             *shortfall);
    }
    return past;
}

World read_world(const std::filesystem::path& path) {
    return read_world_snapshot(path).world;
}

}  // namespace trowel
