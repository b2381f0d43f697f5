#pragma once

#include "store/sqlite.hpp"

#include <trowel/world/world.hpp>

// A world's records as the rows of its file.
namespace trowel {

/// Throws if a row holds what no world could.
[[nodiscard]] World read_rows(const sqlite::Database& database);

class RowWriter {
public:
    explicit RowWriter(const sqlite::Database& database);

    void write(const Changes& changes);

private:
    void write(ObjectId id, const Part& part);

    sqlite::Statement put_player_;
    sqlite::Statement delete_player_;
    sqlite::Statement put_part_;
    sqlite::Statement delete_part_;
    sqlite::Statement raise_last_id_;
};

}  // namespace trowel
