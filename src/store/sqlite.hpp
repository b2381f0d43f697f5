#pragma once

#include "base/paths.hpp"

#include <sqlite3.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Just enough of SQLite, with ownership. Every failure throws `Error`.
namespace trowel::sqlite {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline constexpr const char* damaged = "it is damaged; restore a backup";
inline constexpr const char* no_world = "it is not a Trowel world";
inline constexpr const char* in_use = "another process has it open";

/// Absolute, and past any symbolic links. SQLite keeps a database's other two files beside this.
[[nodiscard]] std::filesystem::path real_path_of(const std::filesystem::path& path);
/// Each takes a real path. The index is the log's, and is the memory that connections share.
[[nodiscard]] std::filesystem::path log_path_of(std::filesystem::path path);
[[nodiscard]] std::filesystem::path index_path_of(std::filesystem::path path);

/// A file's bytes and locks, through the descriptor that a connection has. On POSIX, closing any other descriptor of a
/// database would drop all the locks that this process has on it.
class RawFile {
public:
    explicit RawFile(sqlite3_file* file) : file_(file) {}

    [[nodiscard]] std::int64_t size() const;
    /// Up to 65,560 bytes: all that were asked for, or none if the file ends before they do.
    [[nodiscard]] std::string read(std::int64_t offset, std::size_t count) const;

    /// Waits a few seconds for it. While it lasts, no other connection can remove the log.
    void lock_shared() const;
    /// The lock that one connection at a time can have, which keeps no reader out. With a log SQLite has no use for
    /// it, so it keeps no writer out either. False if another has it.
    [[nodiscard]] bool try_reserve() const;
    [[nodiscard]] bool is_reserved() const;

private:
    sqlite3_file* file_;
};

enum class Mode : std::uint8_t {
    write,
    create,  ///< To write, making the file if it is missing.
    read,
    // These two make no file beside the database, and take no locks.
    read_without_log,
    read_without_index,
};

class Database {
public:
    /// It waits a few seconds for another connection's write to end.
    explicit Database(const std::filesystem::path& path, Mode mode = Mode::write);

    /// The real one, as it was at opening.
    [[nodiscard]] std::filesystem::path path() const { return path_from_utf8(sqlite3_db_filename(handle(), "main")); }
    [[nodiscard]] RawFile file() const;
    /// Of a database that uses a log, and has been read.
    [[nodiscard]] RawFile log() const;
    /// Whether its path no longer leads to the file that it has open.
    [[nodiscard]] bool has_moved() const;

    [[nodiscard]] Database copy_in_memory() const;
    /// Page for page, as of the open transaction if there is one.
    void copy_into(const Database& copy) const;

    /// Whether the last connection to close folds the log into the file. To begin with, a writer does so unless it
    /// found a log with something in it.
    void set_checkpoint_on_close(bool is_on) const;
    /// Folds all of the log into the file, in one of SQLite's modes that wait for readers.
    void checkpoint(int mode) const;
    /// Whether the last failure was that another connection kept it from writing.
    [[nodiscard]] bool is_locked_out() const { return sqlite3_errcode(handle()) == SQLITE_BUSY; }

    void execute(const std::string& statements) const;
    /// Ends the open transaction, if a failure has not ended it already.
    void roll_back() const noexcept;
    [[nodiscard]] sqlite3* handle() const { return handle_.get(); }

private:
    Database() = default;

    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

class Statement {
public:
    Statement(const Database& database, const char* text);

    /// Runs it to its end with these parameters.
    template <class... Values>
    void run(const Values&... values) {
        start(values...);
        while (next_row()) {
        }
    }

    /// False once the rows are used up; the statement is then ready to run again.
    [[nodiscard]] bool next_row();

    /// Runs it with these parameters, for its rows to be read.
    template <class... Values>
    void start(const Values&... values) {
        parameter_ = 0;
        bind_next(values...);
    }

    /// Gives it more parameters, after those that `start` gave.
    template <class... Values>
    void bind_next(const Values&... values) {
        (bind(++parameter_, values), ...);
    }

    [[nodiscard]] sqlite3_stmt* handle() const { return handle_.get(); }
    /// By the connection's latest statement that writes.
    [[nodiscard]] int changed_rows() const { return sqlite3_changes(sqlite3_db_handle(handle_.get())); }

    // Each of these reads the row's next column.
    [[nodiscard]] std::int64_t integer();
    [[nodiscard]] double real();
    [[nodiscard]] std::string text();
    [[nodiscard]] std::vector<std::uint8_t> blob();
    /// Passes over the next column if it is null, and answers whether it was.
    [[nodiscard]] bool skip_null();

private:
    template <class Value>
    void bind(int index, const Value& value) {
        if constexpr (std::is_floating_point_v<Value>) {
            check(sqlite3_bind_double(handle_.get(), index, value));
        } else if constexpr (std::is_same_v<Value, std::string>) {
            check(sqlite3_bind_text(handle_.get(), index, value.data(), static_cast<int>(value.size()), SQLITE_STATIC));
        } else if constexpr (std::is_convertible_v<Value, std::span<const std::uint8_t>>) {
            check(sqlite3_bind_blob(handle_.get(), index, value.data(), static_cast<int>(value.size()), SQLITE_STATIC));
        } else {
            check(sqlite3_bind_int64(handle_.get(), index, static_cast<std::int64_t>(value)));
        }
    }

    template <class Value>
    void bind(int index, const std::optional<Value>& value) {
        if (value) {
            bind(index, *value);
        } else {
            bind(index, std::nullopt);
        }
    }

    void bind(int index, std::nullopt_t /*null*/) { check(sqlite3_bind_null(handle_.get(), index)); }

    void check(int status) const;

    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, sqlite3_finalize};
    int parameter_ = 0;
    int column_ = 0;
};

/// The first column of a query's one row.
[[nodiscard]] std::int64_t query_integer(const Database& database, const char* text);

}  // namespace trowel::sqlite
