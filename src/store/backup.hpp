#pragma once

#include "store/file_system.hpp"
#include "store/sqlite.hpp"

namespace trowel {

/// Writes all that the connection sees as one file, whole or not at all. Throws `std::runtime_error` with the cause.
void write_copy(const sqlite::Database& database, const std::filesystem::path& copy, const FileAccess& access);

}  // namespace trowel
