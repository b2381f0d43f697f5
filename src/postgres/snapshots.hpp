#pragma once

#include "postgres/connection.hpp"

#include <filesystem>
#include <functional>
#include <optional>

// Moving a world between the database and a file.
namespace trowel::postgres {

/// What matters of a row of `trowel_worlds`.
struct WorldRow {
    std::int64_t id = 0;
    std::int64_t epoch = 0;
    std::int64_t format = 0;
    std::int64_t snapshot = 0;
    std::int64_t snapshot_bytes = 0;
    std::int64_t snapshot_record = 0;
    std::int64_t last_record = 0;

    /// From a statement that selects those columns, in that order; nothing if it found no row.
    [[nodiscard]] static std::optional<WorldRow> first_of(const Rows& rows);
};

/// The work of replaying a record, in bytes of a snapshot.
[[nodiscard]] inline std::int64_t weight_of_record(wire::ByteView record) {
    constexpr std::int64_t weight_of_any = 200;
    return weight_of_any + static_cast<std::int64_t>(record.size());
}

/// Writes the world to a new file, as of the row's last record, and answers the weight of the records that it replayed.
/// Nothing if some of it is missing, as when a later snapshot has trimmed it.
[[nodiscard]] std::optional<std::int64_t> download_world(ConnectionPool& database, const WorldRow& world,
                                                         const std::filesystem::path& file);

struct UploadedSnapshot {
    std::int64_t id = 0;
    std::int64_t bytes = 0;
};

/// Of a file that is not open. It counts only once the world's row names it. `check` may throw to stop it.
[[nodiscard]] UploadedSnapshot upload_snapshot(ConnectionPool& database, std::int64_t world,
                                               const std::filesystem::path& file, const std::function<void()>& check);

/// Deletes a world's records and snapshots up to and including these, a few at a time.
void delete_up_to(ConnectionPool& database, std::int64_t world, std::int64_t record, std::int64_t snapshot);

}  // namespace trowel::postgres
