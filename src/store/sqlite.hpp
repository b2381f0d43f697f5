#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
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

class Database {
public:
    /// Of a file that exists. It waits a few seconds for another connection's write to end.
    explicit Database(const std::filesystem::path& path);

    [[nodiscard]] Database copy_in_memory() const;

    /// Until this is called, a log that a crash has left is not folded into the file on closing.
    void accept() const;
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
        int index = 0;
        (bind(++index, values), ...);
    }

    // Each of these reads the row's next column.
    [[nodiscard]] std::int64_t integer();
    [[nodiscard]] std::optional<std::int64_t> integer_or_null();
    [[nodiscard]] double real();
    [[nodiscard]] std::string text();

private:
    template <class Value>
    void bind(int index, const Value& value) {
        if constexpr (std::is_floating_point_v<Value>) {
            check(sqlite3_bind_double(handle_.get(), index, value));
        } else if constexpr (std::is_same_v<Value, std::string>) {
            check(sqlite3_bind_text(handle_.get(), index, value.data(), static_cast<int>(value.size()), SQLITE_STATIC));
        } else if constexpr (std::is_same_v<Value, std::vector<std::uint8_t>>) {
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
            check(sqlite3_bind_null(handle_.get(), index));
        }
    }

    void check(int status) const;

    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, sqlite3_finalize};
    int column_ = 0;
};

/// The first column of a query's one row.
[[nodiscard]] std::int64_t query_integer(const Database& database, const char* text);

}  // namespace trowel::sqlite
