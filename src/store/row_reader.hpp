#pragma once

#include "store/sqlite.hpp"

#include <trowel/world/store.hpp>
#include <trowel/world/world.hpp>

namespace trowel {

/// Throws if a row holds what no world could.
[[nodiscard]] World read_rows(const sqlite::Database& database);
/// A world of nothing but its players.
[[nodiscard]] World read_only_players(const sqlite::Database& database);
[[nodiscard]] Receipts read_receipts(const sqlite::Database& database);
[[nodiscard]] CharacterPositions read_characters(const sqlite::Database& database);
[[nodiscard]] std::optional<GameRecord> read_game(const sqlite::Database& database);

/// Reads the rows that `read_rows` does not, and throws if one is damaged.
void check_other_rows(const sqlite::Database& database);

}  // namespace trowel
