#include "store/stamp.hpp"

#include "store/schema.hpp"

#include <algorithm>
#include <bit>

// The offsets are from SQLite's "Database File Format".
namespace trowel {
namespace {

constexpr std::size_t stamp_bytes = 16;
constexpr std::size_t file_header_bytes = 100;
constexpr std::size_t log_header_bytes = 32;
constexpr std::size_t frame_header_bytes = 24;
constexpr std::uint32_t largest_page = 65'536;

std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t length, bool is_big_endian = true) {
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < length; ++index) {
        number =
            number << 8U | static_cast<unsigned char>(bytes[offset + (is_big_endian ? index : length - 1 - index)]);
    }
    return number;
}

bool is_page_size(std::uint32_t size) {
    return size >= 512 && size <= largest_page && std::has_single_bit(size);
}

/// No other table has rows of three blobs, so nothing that a player writes can pass for a stamp.
std::optional<Stamp> stamp_on_page(std::string_view page, std::int64_t number) {
    using namespace std::string_view_literals;
    // The payload's size, the row's id, and a header that gives each column's type.
    constexpr auto cell_start = "\x34\x01\x04\x2C\x2C\x2C"sv;
    constexpr char table_leaf = 0x0D;
    if (page.empty() || page[0] != table_leaf || number_at(page, 3, 2) != 1) {
        return std::nullopt;
    }
    const std::string_view cell = page.substr(std::min<std::size_t>(number_at(page, 8, 2), page.size()));
    if (!cell.starts_with(cell_start) || cell.size() < cell_start.size() + 3 * stamp_bytes) {
        return std::nullopt;
    }
    const auto column = [&](std::size_t index) {
        return std::string(cell.substr(cell_start.size() + index * stamp_bytes, stamp_bytes));
    };
    return Stamp{column(0), column(1), column(2), number};
}

/// A log's checksum, which runs on from its header through each frame.
struct LogChecksum {
    bool is_big_endian = false;
    std::uint32_t first = 0;
    std::uint32_t second = 0;

    void add(std::string_view bytes) {
        for (std::size_t offset = 0; offset < bytes.size(); offset += 8) {
            first += number_at(bytes, offset, 4, is_big_endian) + second;
            second += number_at(bytes, offset + 4, 4, is_big_endian) + first;
        }
    }

    [[nodiscard]] bool is_at(std::string_view bytes, std::size_t offset) const {
        return number_at(bytes, offset, 4) == first && number_at(bytes, offset + 4, 4) == second;
    }
};

/// Calls `visit(page_number, page, ends_a_commit)` for each frame, up to the first that SQLite would not believe.
template <class Visit>
void for_each_frame(const sqlite::RawFile& log, Visit visit) {
    constexpr std::uint32_t magic = 0x377F0682;
    const std::string header = log.read(0, log_header_bytes);
    if (header.empty() || (number_at(header, 0, 4) & ~1U) != magic || !is_page_size(number_at(header, 8, 4))) {
        return;
    }
    LogChecksum checksum{.is_big_endian = number_at(header, 0, 4) != magic};
    checksum.add(std::string_view(header).substr(0, 24));
    if (!checksum.is_at(header, 24)) {
        return;
    }
    const std::size_t frame_bytes = frame_header_bytes + number_at(header, 8, 4);
    for (std::size_t offset = log_header_bytes;; offset += frame_bytes) {
        const std::string bytes = log.read(static_cast<std::int64_t>(offset), frame_bytes);
        const std::string_view frame = bytes;
        // Frames with other salts are left from before the log last started over.
        if (frame.empty() || frame.substr(8, 8) != header.substr(16, 8)) {
            return;
        }
        checksum.add(frame.substr(0, 8));
        checksum.add(frame.substr(frame_header_bytes));
        if (!checksum.is_at(frame, 16)) {
            return;
        }
        visit(number_at(frame, 0, 4), frame.substr(frame_header_bytes), number_at(frame, 4, 4) != 0);
    }
}

}  // namespace

void advance_stamp(const sqlite::Database& database) {
    database.execute("UPDATE stamp SET previous = latest, latest = randomblob(16)");
}

Stamp read_stamp(const sqlite::Database& database) {
    sqlite::Statement row(database, "SELECT previous, latest, edit, rootpage FROM stamp, sqlite_schema "
                                    "WHERE stamp.rowid = 1 AND name = 'stamp' AND (SELECT count(*) FROM stamp) = 1");
    Stamp stamp = row.next_row() ? Stamp{row.text(), row.text(), row.text(), row.integer()} : Stamp();
    if (stamp.previous.size() != stamp_bytes || stamp.latest.size() != stamp_bytes ||
        stamp.edit.size() != stamp_bytes) {
        throw sqlite::Error("it is damaged at its stamp");
    }
    return stamp;
}

void renew_stamp(const sqlite::Database& database) {
    database.execute("UPDATE stamp SET previous = latest, latest = randomblob(16), edit = randomblob(16)");
}

EditStamper::EditStamper(const sqlite::Database& database, std::string edit)
    : advance_(database, "UPDATE stamp SET previous = latest, latest = randomblob(16), edit = ? WHERE edit = ?"),
      edit_(std::move(edit)) {}

bool EditStamper::try_advance() {
    std::vector<std::uint8_t> next(stamp_bytes);
    sqlite3_randomness(static_cast<int>(next.size()), next.data());
    advance_.run(next, std::vector<std::uint8_t>(edit_.begin(), edit_.end()));
    next_edit_.assign(next.begin(), next.end());
    return advance_.changed_rows() == 1;
}

LogSummary summarise_log(const sqlite::RawFile& log) {
    LogSummary summary;
    std::optional<Stamp> uncommitted;
    for_each_frame(log, [&](std::int64_t number, std::string_view page, bool ends_a_commit) {
        if (std::optional<Stamp> stamp = stamp_on_page(page, number)) {
            uncommitted = std::move(stamp);
        }
        if (ends_a_commit && uncommitted) {
            summary.stamps.push_back(std::move(*uncommitted));
            uncommitted.reset();
        }
        summary.has_commit = summary.has_commit || ends_a_commit;
    });
    return summary;
}

bool uses_log(const sqlite::RawFile& file) {
    const std::string header = file.read(0, file_header_bytes);
    return !header.empty() && header[18] == 2;
}

std::optional<Stamp> stamp_in(const sqlite::RawFile& file, std::int64_t page) {
    const std::string header = file.read(0, file_header_bytes);
    const std::uint32_t field = header.empty() ? 0 : number_at(header, 16, 2);
    const std::uint32_t page_bytes = field == 1 ? largest_page : field;
    if (page < 1 || !is_page_size(page_bytes)) {
        return std::nullopt;
    }
    return stamp_on_page(file.read((page - 1) * page_bytes, page_bytes), page);
}

bool log_belongs_to(const sqlite::RawFile& file, const LogSummary& log) {
    if (!log.has_commit) {
        return true;
    }
    // A backup has its original's stamp, but not its pages. It uses no log until it is opened, and is stamped then.
    if (!uses_log(file)) {
        return false;
    }
    if (log.stamps.empty()) {
        return number_at(file.read(0, file_header_bytes), 60, 4) < first_stamped_format;
    }
    const std::optional<Stamp> own = stamp_in(file, log.stamps.front().page);
    return own && std::ranges::any_of(log.stamps, [&](const Stamp& stamp) {
               return stamp.previous == own->latest || stamp.latest == own->latest;
           });
}

}  // namespace trowel
