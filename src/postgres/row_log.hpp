#pragma once

#include "store/sqlite.hpp"
#include "wire/wire.hpp"

#include <functional>
#include <map>

// A record of the log lists the rows that one transaction removed from a world file and inserted into it, in order. So
// it has the world's changes, history, receipts and keys alike, and any later version can replay it before migrating.
//
// Each step is a flag, which is set for an insertion, the table's name, and then values. A removal has the row's key.
// An insertion has all columns, after the rowid if the table has no other key. A value is SQLite's number for its type,
// and then its content. A blob mostly replaces one much like it, so it starts with how many bytes of its start and of
// its end are those of the last column of the row that was removed just before, and has only the bytes between.
//
// SQLite's own changesets would not do: they have each blob whole, and lose the order that unique columns rely on.
namespace trowel::postgres {

class RowRecorder {
public:
    explicit RowRecorder(const sqlite::Database& database);

    /// What `write` does through this connection to the world.
    [[nodiscard]] wire::Bytes record(const sqlite::Database& database, const std::function<void()>& write) const;

private:
    class Recording;

    /// The columns of each table's primary key, which are none if it has only a rowid.
    std::map<std::string, std::vector<int>, std::less<>> keys_;
};

class RowReplayer {
public:
    explicit RowReplayer(const sqlite::Database& database) : database_(database) {}

    /// Throws if the record does not fit the world.
    void replay(wire::ByteView record);

private:
    struct Table {
        sqlite::Statement removal;
        sqlite::Statement insertion;
    };

    [[nodiscard]] Table& table_named(const std::string& name);

    const sqlite::Database& database_;
    std::map<std::string, Table> tables_;
};

}  // namespace trowel::postgres
