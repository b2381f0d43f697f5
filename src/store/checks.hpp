#pragma once

#include "store/sqlite.hpp"

#include <trowel/world/world.hpp>

// What is made sure of before a world's file is written or copied. Each throws `sqlite::Error` with the cause.
namespace trowel {

/// For what SQLite would take without a word. No connection of this process may have the file open.
void check_before_opening(const std::filesystem::path& path);

/// Reading the rows would miss damage to a page that only a later write uses.
void check_pages(const sqlite::Database& database);

/// The pages, and the rows too unless they have yet to be migrated. Another process may be writing it.
void check_whole(const sqlite::Database& database);

/// Reads a world of the present format that nobody else writes, while another thread checks its pages.
[[nodiscard]] World read_while_checking(const sqlite::Database& database, const std::filesystem::path& path);

}  // namespace trowel
