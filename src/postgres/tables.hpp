#pragma once

#include "postgres/connection.hpp"

namespace trowel::postgres {

/// Makes the tables if they are missing, and answers the fleet's secret. Throws if a later version has changed them.
[[nodiscard]] std::string set_up_tables(ConnectionPool& database);

/// A number that no world or snapshot has had, and that is above all of theirs.
[[nodiscard]] std::int64_t new_id(ConnectionPool& database);

}  // namespace trowel::postgres
