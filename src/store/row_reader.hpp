#pragma once

#include "store/sqlite.hpp"

#include <trowel/world/store.hpp>
#include <trowel/world/world.hpp>

namespace trowel {

/// Throws if a row holds what no world could.
[[nodiscard]] World read_rows(const sqlite::Database& database);
[[nodiscard]] Receipts read_receipts(const sqlite::Database& database);

}  // namespace trowel
