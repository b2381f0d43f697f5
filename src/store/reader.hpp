#pragma once

#include "store/sqlite.hpp"

#include <trowel/store/world_file.hpp>

#include <functional>

namespace trowel {

/// Gives `read` a connection to a world, whether or not a process holds it. Neither the file nor its folder has to be
/// writable, and no file is made but the index of a log that has lost it. If a process opens the world meanwhile,
/// `read` is called again, and only that call counts. Throws `std::runtime_error` with the cause.
void with_reader(const std::filesystem::path& path, const std::function<void(const sqlite::Database&)>& read);

[[noreturn]] void fail_to_open(const std::filesystem::path& path, const std::exception& cause);

/// What `read` makes of a world, through `with_reader`. Throws `WorldFileError`.
[[nodiscard]] WorldSnapshot read_unheld(const std::filesystem::path& path,
                                        const std::function<WorldSnapshot(const sqlite::Database&)>& read);

}  // namespace trowel
