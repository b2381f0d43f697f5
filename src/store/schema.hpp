#pragma once

#include "store/sqlite.hpp"

namespace trowel {

/// Brings an empty database, or a world of any earlier format, to the present format. Answers whether it was empty.
/// Anything else throws, before a byte is written.
bool migrate(const sqlite::Database& database);

}  // namespace trowel
