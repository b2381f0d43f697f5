#include "store/sqlite.hpp"

namespace trowel::sqlite {

Database::Database(const std::filesystem::path& path) {
    sqlite3* opened = nullptr;
    // An absolute path cannot be taken for ":memory:" or a URI.
    const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) {
        throw Error(sqlite3_errstr(status));
    }
}

void Database::execute(const std::string& statements) const {
    if (sqlite3_exec(handle(), statements.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        throw Error(sqlite3_errmsg(handle()));
    }
}

void Database::roll_back() const noexcept {
    if (sqlite3_get_autocommit(handle()) == 0) {
        sqlite3_exec(handle(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

Statement::Statement(const Database& database, const char* text) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(database.handle(), text, -1, &prepared, nullptr) != SQLITE_OK) {
        throw Error(sqlite3_errmsg(database.handle()));
    }
    handle_.reset(prepared);
}

bool Statement::next_row() {
    column_ = 0;
    if (sqlite3_step(handle_.get()) == SQLITE_ROW) {
        return true;
    }
    // Resetting repeats the step's error, if it had one.
    check(sqlite3_reset(handle_.get()));
    return false;
}

std::int64_t Statement::integer() {
    return sqlite3_column_int64(handle_.get(), column_++);
}

std::optional<std::int64_t> Statement::integer_or_null() {
    const bool is_null = sqlite3_column_type(handle_.get(), column_) == SQLITE_NULL;
    const std::int64_t value = integer();
    return is_null ? std::nullopt : std::optional(value);
}

double Statement::real() {
    return sqlite3_column_double(handle_.get(), column_++);
}

std::string Statement::text() {
    const auto* letters = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column_));
    const int length = sqlite3_column_bytes(handle_.get(), column_++);
    return length == 0 ? std::string() : std::string(letters, static_cast<std::size_t>(length));
}

void Statement::check(int status) const {
    if (status != SQLITE_OK) {
        throw Error(sqlite3_errmsg(sqlite3_db_handle(handle_.get())));
    }
}

std::int64_t query_integer(const Database& database, const char* text) {
    Statement statement(database, text);
    if (!statement.next_row()) {
        throw Error("a row is missing");
    }
    return statement.integer();
}

}  // namespace trowel::sqlite
