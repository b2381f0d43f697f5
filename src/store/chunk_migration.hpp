#pragma once

#include "store/sqlite.hpp"

namespace trowel {

/// Puts the objects of a world that has a row for each into chunks, and removes those rows. Throws if one is damaged.
void move_objects_into_chunks(const sqlite::Database& database);

}  // namespace trowel
