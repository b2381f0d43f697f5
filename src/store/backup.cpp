#include "store/backup.hpp"

#include "base/paths.hpp"
#include "store/checks.hpp"
#include "store/partial_file.hpp"
#include "store/reader.hpp"

#include <trowel/store/world_file.hpp>

namespace trowel {
namespace {

namespace fs = std::filesystem;

void check_destination(const fs::path& copy) {
    // A log that had lost its world would be taken for this one's.
    for (const fs::path& taken : {copy, sqlite::log_path_of(copy)}) {
        if (fs::exists(fs::symlink_status(taken))) {
            throw std::runtime_error(utf8_of(taken) + " exists already, and a backup replaces nothing");
        }
    }
    if (!fs::is_directory(copy.parent_path())) {
        throw std::runtime_error("there is no folder " + utf8_of(copy.parent_path()));
    }
}

void write_partial_copy(const sqlite::Database& database, const PartialFile& partial, FileAccess access) {
    sqlite::Statement(database, "VACUUM INTO ?").run(utf8_of(partial.path()));
    // The copy of a read-only world is there to be served.
    access.permissions |= fs::perms::owner_read | fs::perms::owner_write;
    set_access(partial.path(), access);
}

}  // namespace

void write_copy(const sqlite::Database& database, const fs::path& copy, const FileAccess& access) {
    const PartialFile partial(copy);
    write_partial_copy(database, partial, access);
    partial.finish();
}

void back_up(const fs::path& world, const fs::path& copy) {
    try {
        const fs::path destination = fs::absolute(copy);
        std::unique_ptr<PartialFile> partial;
        with_reader(world, [&](const sqlite::Database& database) {
            read_any_format(database);
            check_destination(destination);
            partial = std::make_unique<PartialFile>(destination);
            write_partial_copy(database, *partial, access_to(database.path()));
        });
        check_destination(destination);
        partial->finish();
    } catch (const std::runtime_error& cause) {
        throw WorldFileError("cannot back up the world " + utf8_of(world) + " to " + utf8_of(copy) + ": " +
                             cause.what());
    }
}

}  // namespace trowel
