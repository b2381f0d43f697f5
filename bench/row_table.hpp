#pragma once

#include "store/columns.hpp"
#include "store/sqlite.hpp"

#include <algorithm>

namespace trowel::bench {

/// What a game would write for itself: an SQLite table with a row for each object, as durable as a world's file.
template <class Kind>
class RowTable {
public:
    explicit RowTable(const std::filesystem::path& path) : database_(path, sqlite::Mode::create) {
        database_.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                          "CREATE TABLE IF NOT EXISTS objects (id INTEGER PRIMARY KEY, " +
                          columns_ + ")");
    }

    /// In one transaction. `object_of(id)` gives each.
    void write(std::span<const ObjectId> ids, auto object_of) {
        std::string text = "REPLACE INTO objects VALUES (?";
        for (int column = 0; column < column_count(); ++column) {
            text += ", ?";
        }
        sqlite::Statement put(database_, (text + ")").c_str());
        database_.execute("BEGIN");
        for (const ObjectId id : ids) {
            const Kind object = object_of(id);
            put.start(id);
            ColumnWriter{put}.write(object);
            static_cast<void>(put.next_row());
        }
        database_.execute("COMMIT");
    }

    /// SQLite hands over every value of every row, and nothing is made of them. Answers how many rows there are.
    [[nodiscard]] std::size_t read_every_value() const {
        const int columns = 1 + column_count();
        std::size_t count = 0;
        for (sqlite::Statement rows(database_, "SELECT * FROM objects"); rows.next_row(); ++count) {
            for (int column = 0; column < columns; ++column) {
                static_cast<void>(rows.real());
            }
        }
        return count;
    }

private:
    [[nodiscard]] int column_count() const { return 1 + static_cast<int>(std::ranges::count(columns_, ',')); }

    std::string columns_ = columns_of<Kind>();
    sqlite::Database database_;
};

}  // namespace trowel::bench
