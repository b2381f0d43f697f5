#include "store/checks.hpp"

#include "store/row_reader.hpp"
#include "store/schema.hpp"

#include <array>
#include <fstream>
#include <future>

namespace trowel {

void check_before_opening(const std::filesystem::path& path) {
    constexpr std::size_t journal_mode_offset = 18;
    constexpr char uses_log = 2;
    std::array<char, 100> header{};
    const std::streamsize length = std::ifstream(path, std::ios::binary).read(header.data(), header.size()).gcount();
    if (length == 1) {
        throw sqlite::Error(sqlite::no_world);
    }
    const std::filesystem::path log = std::filesystem::path(path) += "-wal";
    std::error_code no_log;
    // A backup uses no log until it has been opened, so this one was left by the world that it has replaced.
    if (std::filesystem::file_size(log, no_log) > 0 && !no_log && header[journal_mode_offset] != uses_log) {
        throw sqlite::Error(log.string() + " belongs to a file that was here before; move it away");
    }
}

void check_pages(const sqlite::Database& database) {
    sqlite::Statement check(database, "PRAGMA quick_check(1)");
    if (!check.next_row() || check.text() != "ok") {
        throw sqlite::Error(sqlite::damaged);
    }
}

World read_while_checking(const sqlite::Database& database, const std::filesystem::path& path) {
    std::future<void> check = std::async(std::launch::async, [&] {
        try {
            check_pages(sqlite::Database(path));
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

void check_whole(const sqlite::Database& database) {
    database.execute("BEGIN");
    check_pages(database);
    if (format_of(database) == present_format) {
        static_cast<void>(read_rows(database));
    }
    database.execute("COMMIT");
}

}  // namespace trowel
