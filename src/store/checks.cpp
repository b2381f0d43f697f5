#include "store/checks.hpp"

#include "base/paths.hpp"
#include "store/file_system.hpp"
#include "store/row_reader.hpp"
#include "store/schema.hpp"
#include "store/stamp.hpp"

#include <future>

namespace trowel {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_log(const fs::path& log) {
    throw sqlite::Error(utf8_of(log) +
                        " belongs to a file that was here before; move it away, or put it beside that file");
}

LogSummary summarise_log_at(const fs::path& log) {
    return fs::exists(log) ? summarise_log(sqlite::Database(log, sqlite::Mode::read).file()) : LogSummary();
}

}  // namespace

void check_before_creating(const fs::path& path) {
    const fs::path real = sqlite::real_path_of(path);
    if (!fs::exists(real) && summarise_log_at(sqlite::log_path_of(real)).has_commit) {
        refuse_log(sqlite::log_path_of(real));
    }
}

void check_before_reading(const sqlite::Database& database) {
    const sqlite::RawFile file = database.file();
    const fs::path log = sqlite::log_path_of(database.path());
    file.lock_shared();
    if (file.size() == 1) {
        throw sqlite::Error(sqlite::no_world);
    }
    // A holder has checked its log, and may be writing it at this moment.
    const auto is_locked = [&] { return uses_log(file) && file.is_reserved(); };
    if (is_locked() && !fs::exists(log)) {
        throw sqlite::Error(std::string(sqlite::in_use) + ", under another name");
    }
    const bool is_in_doubt = !is_locked() && !log_belongs_to(file, summarise_log_at(log));
    if (is_in_doubt && !is_locked()) {
        refuse_log(log);
    }
}

void check_writable(const sqlite::Database& database) {
    const fs::path path = database.path();
    for (const fs::path& needed : {path, sqlite::log_path_of(path), sqlite::index_path_of(path)}) {
        const fs::path existing = fs::exists(needed) ? needed : path.parent_path();
        if (!is_writable(existing)) {
            throw sqlite::Error((existing == path ? "it" : utf8_of(existing)) + " is read-only");
        }
    }
}

void check_pages(const sqlite::Database& database) {
    sqlite::Statement check(database, "PRAGMA quick_check(1)");
    if (!check.next_row() || check.text() != "ok") {
        throw sqlite::Error(sqlite::damaged);
    }
}

World read_while_checking(const sqlite::Database& database) {
    const fs::path path = database.path();
    std::future<void> check = std::async(std::launch::async, [&] {
        try {
            check_pages(sqlite::Database(path, sqlite::Mode::read));
        } catch (const sqlite::Error&) {
            // Damaged pages could lead the reader round and round.
            sqlite3_interrupt(database.handle());
            throw;
        }
    });
    std::optional<World> world;
    try {
        world = read_rows(database);
    } catch (const sqlite::Error&) {
        check.get();
        throw;
    }
    check.get();
    return std::move(*world);
}

WorldSnapshot read_any_format(const sqlite::Database& database,
                              const std::function<void(const sqlite::Database&, World&)>& amend) {
    const auto read = [&](const sqlite::Database& present) {
        check_other_rows(present);
        WorldSnapshot snapshot{read_rows(present), read_game(present)};
        if (amend) {
            amend(present, snapshot.world);
        }
        return snapshot;
    };
    database.execute("BEGIN");
    const int format = format_of(database);
    if (format == 0) {
        throw sqlite::Error("it is empty");
    }
    check_pages(database);
    const auto copy = format == present_format ? std::nullopt : std::optional(database.copy_in_memory());
    if (copy) {
        migrate(*copy, format);
    }
    WorldSnapshot saved = read(copy ? *copy : database);
    database.execute("COMMIT");
    return saved;
}

}  // namespace trowel
