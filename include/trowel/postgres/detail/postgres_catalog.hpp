#pragma once

#include <trowel/store/detail/world_catalog.hpp>

namespace trowel {

/// The worlds in a PostgreSQL database, whose tables are made if they are missing. `url` is as libpq takes it, and no
/// error repeats its password. Throws `std::runtime_error` with the cause.
[[nodiscard]] std::unique_ptr<WorldCatalog> open_postgres_catalog(const std::string& url, SecretScheme scheme);

}  // namespace trowel
