#pragma once

#include "store/sqlite.hpp"

namespace trowel {

inline constexpr int present_format = 12;
inline constexpr int first_stamped_format = 6;
inline constexpr int first_format_with_history = 10;

/// Throws if this version cannot read that format.
void check_not_later(std::int64_t format);

/// 0 for an empty database. Throws for one that is no world, or is from a later version.
[[nodiscard]] int format_of(const sqlite::Database& database);

/// Takes a world from its format to the present one, within the caller's transaction.
void migrate(const sqlite::Database& database, int format);

}  // namespace trowel
