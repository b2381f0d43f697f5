#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

// For a process that locks a world, and opens paths that a user names. On POSIX, opening and closing the world's file
// in the usual way would drop the process's locks on it.

namespace trowel {

/// The first 100 bytes of a world or any other SQLite database, read in a way that keeps the locks. Nothing for any
/// other file.
[[nodiscard]] std::optional<std::string> read_database_header(const std::filesystem::path& path);

/// Writes a file whole or not at all. `next_bytes` gives a few at a time, and then none. Any file at the path is
/// replaced, and its permissions are kept, unless it is a database. Throws `std::runtime_error` with the cause.
void replace_file(const std::filesystem::path& path, const std::function<std::string()>& next_bytes);

}  // namespace trowel
