#include "store/file_monitor.hpp"

#include "base/paths.hpp"
#include "store/backup.hpp"

namespace trowel {
namespace {

std::filesystem::path name_for_rescue(const std::filesystem::path& world) {
    for (int number = 1;; ++number) {
        std::filesystem::path copy = std::filesystem::path(world) += ".rescued-" + std::to_string(number);
        if (!file_id_of(copy) && !file_id_of(sqlite::log_path_of(copy))) {
            return copy;
        }
    }
}

std::optional<Stamp> find_moved_stamp(const sqlite::Database& database) {
    try {
        return stamp_in(database.file(), read_stamp(database).page);
    } catch (const sqlite::Error& cause) {
        // The log's pages and those of another file do not make one database.
        if (std::string_view(cause.what()) != sqlite::damaged) {
            throw;
        }
        return std::nullopt;
    }
}

}  // namespace

FileMonitor::FileMonitor(const sqlite::Database& database, const EditStamper& stamper)
    : database_(database),
      stamper_(stamper),
      location_(database),
      access_(access_to(location_.path())),
      stamp_page_(read_stamp(database).page),
      last_seen_(stamp_in(database.file(), stamp_page_)) {}

std::optional<std::string> FileMonitor::check() {
    std::optional<std::string> fault;
    try {
        if (is_overwritten()) {
            fault = "another file has been copied over the world's file, so what was saved in it is lost";
        } else if (has_lost_log()) {
            fault = "the world's -wal file has been emptied, so the latest edits are lost";
        } else if (location_.has_all()) {
            rescued_.reset();
        } else {
            rescued_ = rescued_ ? *rescued_ : rescue();
            fault = rescued_;
        }
    } catch (const std::runtime_error& cause) {
        fault = location_.has_all()
                    ? cause.what()
                    : "the world's file or its log has been moved or deleted, and what was saved may not all be in "
                      "the file: " +
                          std::string(cause.what());
    }
    // Folding the log into a file that has been written over would ruin that one too.
    database_.set_checkpoint_on_close(!fault);
    return fault;
}

bool FileMonitor::is_overwritten() {
    const sqlite::RawFile file = database_.file();
    if (!uses_log(file)) {
        return true;
    }
    std::optional<Stamp> stamp = stamp_in(file, stamp_page_);
    if (!stamp) {
        // A VACUUM by some other tool gives the table another page.
        stamp = find_moved_stamp(database_);
    }
    if (!stamp) {
        return true;
    }
    // A checkpoint that a reader held back leaves a stamp that only the log knows.
    if (stamp != last_seen_ && stamp->edit != stamper_.edit()) {
        const LogSummary log = summarise_log(database_.log());
        if (!log.has_commit || !log_belongs_to(file, log)) {
            return true;
        }
    }
    stamp_page_ = stamp->page;
    last_seen_ = stamp;
    return false;
}

/// A checkpoint may empty the log too, but the file then has the latest edit.
bool FileMonitor::has_lost_log() const {
    return last_seen_ && last_seen_->edit != stamper_.edit() && database_.log().size() == 0 &&
           stamp_in(database_.file(), stamp_page_) == last_seen_;
}

std::string FileMonitor::rescue() {
    // While the log was empty, a file that took the world's name could have been opened, and have taken the log too.
    if (!log_belongs_to(database_.file(), summarise_log(database_.log()))) {
        return "another world has taken the place of this one's file, which has all that was saved";
    }
    database_.checkpoint(SQLITE_CHECKPOINT_FULL);
    std::string outcome =
        "the world's file has been moved or deleted with its folder; if it exists, it has all that was saved";
    if (location_.has_file()) {
        outcome = "the world's -wal or -shm file has been moved or deleted; its own file has all that was saved";
    } else if (const auto renamed = location_.find_file()) {
        outcome = "the world's file has been renamed; all that was saved is in " + utf8_of(renamed->filename());
    } else if (std::filesystem::is_directory(location_.path().parent_path())) {
        // The file may have no name left, and would then end with this process.
        const std::filesystem::path copy = name_for_rescue(location_.path());
        write_copy(database_, copy, access_);
        outcome = "the world's file has been moved, replaced or deleted; all that was saved is in " +
                  utf8_of(copy.filename());
    }
    database_.checkpoint(SQLITE_CHECKPOINT_TRUNCATE);
    location_.remove_log();
    return outcome;
}

}  // namespace trowel
