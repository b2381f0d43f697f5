#include "store/sqlite.hpp"

namespace trowel::sqlite {
namespace {

constexpr int patience_milliseconds = 3000;

Error last_error(sqlite3* handle) {
    if (sqlite3_errcode(handle) == SQLITE_NOTADB) {
        return Error(no_world);
    }
    return Error(sqlite3_errcode(handle) == SQLITE_CORRUPT ? damaged : sqlite3_errmsg(handle));
}

}  // namespace

Database::Database(const std::filesystem::path& path) {
    sqlite3* opened = nullptr;
    // An absolute path cannot be taken for ":memory:" or a URI.
    const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) {
        throw Error(std::filesystem::exists(path) ? sqlite3_errstr(status) : "there is no such file");
    }
    sqlite3_busy_timeout(opened, patience_milliseconds);
    std::error_code no_log;
    const bool has_log = std::filesystem::file_size(std::filesystem::path(path) += "-wal", no_log) > 0 && !no_log;
    sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log ? 1 : 0, nullptr);
}

Database Database::copy_in_memory() const {
    Database copy;
    sqlite3* opened = nullptr;
    sqlite3_open(":memory:", &opened);
    copy.handle_.reset(opened);
    sqlite3_backup* backup = sqlite3_backup_init(opened, "main", handle(), "main");
    const bool is_whole = backup != nullptr && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    sqlite3_backup_finish(backup);
    if (!is_whole) {
        throw last_error(opened);
    }
    return copy;
}

void Database::accept() const {
    sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

void Database::execute(const std::string& statements) const {
    if (sqlite3_exec(handle(), statements.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        throw last_error(handle());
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
        throw last_error(database.handle());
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
        throw last_error(sqlite3_db_handle(handle_.get()));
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
