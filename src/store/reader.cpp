#include "store/reader.hpp"

#include "base/paths.hpp"
#include "store/checks.hpp"
#include "store/file_system.hpp"
#include "store/stamp.hpp"

namespace trowel {
namespace {

/// An ordinary reader would make whichever of the log and its index is missing, and could not remove them again.
sqlite::Mode mode_for_reading(const sqlite::Database& database) {
    const std::filesystem::path path = database.path();
    std::error_code no_log;
    const std::uintmax_t log_bytes = std::filesystem::file_size(sqlite::log_path_of(path), no_log);
    if (!uses_log(database.file()) || (!no_log && std::filesystem::exists(sqlite::index_path_of(path)))) {
        return sqlite::Mode::read;
    }
    if (no_log || log_bytes == 0) {
        return sqlite::Mode::read_without_log;
    }
    // Doing without the index drops this process's locks on closing, so it is only for one that cannot be the holder.
    const bool could_hold = is_writable(path) && is_writable(path.parent_path());
    return could_hold ? sqlite::Mode::read : sqlite::Mode::read_without_index;
}

}  // namespace

void with_reader(const std::filesystem::path& path, const std::function<void(const sqlite::Database&)>& read) {
    const sqlite::Database locked(path, sqlite::Mode::read);
    check_before_reading(locked);
    const sqlite::Mode mode = mode_for_reading(locked);
    if (mode == sqlite::Mode::read) {
        read(locked);
        return;
    }
    // A writer makes the missing files before it writes, and the shared lock keeps it from removing them. So if they
    // are still missing afterwards, nothing has changed under a reader that took no locks of its own.
    const sqlite::Database unlocked(locked.path(), mode);
    try {
        read(unlocked);
    } catch (const sqlite::Error&) {
        if (mode_for_reading(locked) == mode) {
            throw;
        }
    }
    if (mode_for_reading(locked) != mode) {
        read(locked);
    }
}

void fail_to_open(const std::filesystem::path& path, const std::exception& cause) {
    throw WorldFileError("cannot open the world " + utf8_of(path) + ": " + cause.what());
}

WorldSnapshot read_unheld(const std::filesystem::path& path,
                          const std::function<WorldSnapshot(const sqlite::Database&)>& read) {
    try {
        WorldSnapshot saved;
        with_reader(path, [&](const sqlite::Database& database) { saved = read(database); });
        return saved;
    } catch (const std::runtime_error& cause) {
        fail_to_open(path, cause);
    }
}

}  // namespace trowel
