#pragma once

#include "store/sqlite.hpp"

// SQLite plays whatever log it finds over whatever file it finds. So each commit gives the world a new random stamp,
// and keeps the previous one beside it. A log then lists every state of the file over which it can be played: the one
// from which it began, and those in which a checkpoint can have left the file since.
namespace trowel {

/// The one row of the table `stamp`.
struct Stamp {
    std::string previous;
    std::string latest;
    /// Changes only when the world's holder commits, and not when a link is saved beside it.
    std::string edit;
    std::int64_t page = 0;  ///< The number of the page that has it.

    bool operator==(const Stamp&) const = default;
};

/// Throws if the row is damaged.
[[nodiscard]] Stamp read_stamp(const sqlite::Database& database);

/// Every transaction that writes a world calls this, or `EditStamper::try_advance`. It leaves `edit` as it is.
void advance_stamp(const sqlite::Database& database);
/// For a file that is about to have its first log, so that it shares no stamp with the file that it was copied from.
void renew_stamp(const sqlite::Database& database);

/// The stamps of a world's holder.
class EditStamper {
public:
    /// Takes `edit` as it was when the world was read.
    EditStamper(const sqlite::Database& database, std::string edit);

    /// False, with nothing written, if somebody else has edited the world since it was read.
    [[nodiscard]] bool try_advance();
    void note_commit() { edit_ = next_edit_; }
    [[nodiscard]] const std::string& edit() const { return edit_; }

private:
    sqlite::Statement advance_;
    std::string edit_;
    std::string next_edit_;
};

/// The committed transactions of a log.
struct LogSummary {
    bool has_commit = false;
    std::vector<Stamp> stamps{};
};

// These read bytes, not tables. SQLite cannot read a file apart from its log, nor a log apart from its file.
[[nodiscard]] LogSummary summarise_log(const sqlite::RawFile& log);
[[nodiscard]] bool uses_log(const sqlite::RawFile& file);
[[nodiscard]] std::optional<Stamp> stamp_in(const sqlite::RawFile& file, std::int64_t page);
/// A file from before format 6 has no stamp, so any log without stamps is taken for its own.
[[nodiscard]] bool log_belongs_to(const sqlite::RawFile& file, const LogSummary& log);

}  // namespace trowel
