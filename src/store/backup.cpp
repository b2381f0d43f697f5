#include "store/checks.hpp"
#include "store/flush.hpp"
#include "store/schema.hpp"

#include <trowel/store/world_file.hpp>

namespace trowel {
namespace {

namespace fs = std::filesystem;

void check_destination(const fs::path& copy) {
    // A log that had lost its world would be taken for this one's.
    for (const fs::path& taken : {copy, fs::path(copy) += "-wal"}) {
        if (fs::exists(fs::symlink_status(taken))) {
            throw std::runtime_error(taken.string() + " exists already, and a backup replaces nothing");
        }
    }
    if (!fs::is_directory(copy.parent_path())) {
        throw std::runtime_error("there is no folder " + copy.parent_path().string());
    }
}

}  // namespace

void back_up(const fs::path& world, const fs::path& copy) {
    const fs::path destination = fs::absolute(copy);
    const fs::path partial = fs::path(destination) += ".partial-" + std::to_string(getpid());
    try {
        const sqlite::Database database(world);
        if (format_of(database) == 0) {
            throw std::runtime_error("it is empty");
        }
        check_destination(destination);
        check_whole(database);
        sqlite::Statement(database, "VACUUM INTO ?").run(partial.string());
        flush_to_disk(partial);
        fs::rename(partial, destination);
        flush_to_disk(destination.parent_path());
    } catch (const std::runtime_error& cause) {
        std::error_code ignored;
        fs::remove(partial, ignored);
        throw WorldFileError("cannot back up the world " + world.string() + ": " + cause.what());
    }
}

}  // namespace trowel
