#pragma once

#include "store/sqlite.hpp"

#include <trowel/store/world_file.hpp>

// What is made sure of before a world's file is written or copied. Each throws `sqlite::Error` with the cause.
namespace trowel {

/// If the file is missing, no log of an earlier one may be there, since SQLite would delete that.
void check_before_creating(const std::filesystem::path& path);

/// For what SQLite would take without a word, above all another file's log. The connection has yet to read anything,
/// and is left with a shared lock.
void check_before_reading(const sqlite::Database& database);

/// The file, and the two that SQLite keeps beside it.
void check_writable(const sqlite::Database& database);

/// Reading the rows would miss damage to a page that only a later write uses.
void check_pages(const sqlite::Database& database);

/// Checks every page and every row, and writes nothing. Another process may be writing it. `amend` is given the world,
/// and its rows in the present format as of the same commit.
WorldSnapshot read_any_format(const sqlite::Database& database,
                              const std::function<void(const sqlite::Database&, World&)>& amend = {});

/// Reads a world of the present format that nobody else writes, while another thread checks its pages.
[[nodiscard]] World read_while_checking(const sqlite::Database& database);

}  // namespace trowel
