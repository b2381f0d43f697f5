#pragma once

#include "store/sqlite.hpp"

#include <trowel/world/world.hpp>

namespace trowel::bench {

/// The peer: a row for each change, with the columns and the three indexes that CoreProtect's table of blocks has. It
/// keeps far less of an object than a history does.
class RowLog {
public:
    explicit RowLog(const std::filesystem::path& path) : database_(made(path)) {}

    void add(std::int64_t second, PlayerId player, const Cell& cell, int action) {
        insert_.run(second, player, cell.x, cell.y, cell.z, action);
    }

    /// Commits what has been added.
    [[nodiscard]] double bytes() const {
        database_.execute("COMMIT; BEGIN");
        return static_cast<double>(database_.file().size());
    }

    [[nodiscard]] std::size_t count_latest(const std::string& condition) const {
        sqlite::Statement rows(database_,
                               ("SELECT * FROM log WHERE " + condition + " ORDER BY time DESC LIMIT 50").c_str());
        std::size_t count = 0;
        while (rows.next_row()) {
            ++count;
        }
        return count;
    }

private:
    static sqlite::Database made(const std::filesystem::path& path) {
        sqlite::Database database(path, sqlite::Mode::create);
        database.execute(R"(
            PRAGMA cache_size = -500000;
            CREATE TABLE log (time, user, world, x, y, z, type, data, meta, state, action, rolled_back);
            CREATE INDEX by_place ON log (world, x, z, time);
            CREATE INDEX by_user ON log (user, time);
            CREATE INDEX by_type ON log (type, time);
            BEGIN)");
        return database;
    }

    sqlite::Database database_;
    sqlite::Statement insert_{database_, "INSERT INTO log VALUES (?, ?, 1, ?, ?, ?, 7, 0, NULL, NULL, ?, 0)"};
};

}  // namespace trowel::bench
