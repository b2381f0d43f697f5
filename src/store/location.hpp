#pragma once

#include "store/file_system.hpp"
#include "store/sqlite.hpp"

namespace trowel {

/// Where a connection found its three files. SQLite goes on writing a log that has been parted from its file, where
/// nobody would look for it again, so a writer asks this before each commit.
class Location {
public:
    /// Of a connection that has read something, and so has opened its log.
    explicit Location(const sqlite::Database& database);

    [[nodiscard]] const std::filesystem::path& path() const { return file_.path; }
    [[nodiscard]] bool has_file() const { return file_.is_in_place(); }
    [[nodiscard]] bool has_all() const { return has_file() && log_.is_in_place() && index_.is_in_place(); }

    /// What the file is now called, if it is still in its folder.
    [[nodiscard]] std::optional<std::filesystem::path> find_file() const;
    /// Removes the log and its index, unless other files have taken their names.
    void remove_log() const;

private:
    struct Entry {
        std::filesystem::path path;
        std::optional<FileId> id = file_id_of(path);

        [[nodiscard]] bool is_in_place() const { return file_id_of(path) == id; }
    };

    Entry file_;
    Entry log_;
    Entry index_;
};

}  // namespace trowel
