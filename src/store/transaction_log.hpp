#pragma once

#include "store/sqlite.hpp"

#include <trowel/store/world_file.hpp>

#include <functional>

namespace trowel {

/// Keeps a world's transactions somewhere other than its file. The file is then a working copy, and is never flushed.
class TransactionLog {
public:
    virtual ~TransactionLog() = default;

    /// Calls `write` within the connection's open transaction, makes what it wrote durable, and commits. If it throws,
    /// the caller rolls back.
    virtual void commit(const sqlite::Database& database, const std::function<void()>& write) = 0;

    /// Opens a working copy of this log's. A migration is not logged.
    [[nodiscard]] std::unique_ptr<WorldFile> open_working_copy(const std::filesystem::path& path) {
        return std::unique_ptr<WorldFile>(new WorldFile(*this, path));
    }
};

/// As `TransactionLog::commit`, through the log if there is one.
inline void write_and_commit(TransactionLog* log, const sqlite::Database& database,
                             const std::function<void()>& write) {
    if (log != nullptr) {
        log->commit(database, write);
    } else {
        write();
        database.execute("COMMIT");
    }
}

}  // namespace trowel
