#include "store/sqlite.hpp"

#include "base/paths.hpp"

#include <system_error>

namespace trowel::sqlite {
namespace {

constexpr int patience_milliseconds = 3000;
#ifdef _WIN32
constexpr const char* vfs_without_locks = "win32-none";
#else
constexpr const char* vfs_without_locks = "unix-none";
#endif

Error last_error(sqlite3* handle) {
    if (sqlite3_errcode(handle) == SQLITE_NOTADB) {
        return Error(no_world);
    }
    if (sqlite3_extended_errcode(handle) == SQLITE_READONLY_ROLLBACK) {
        return Error("a process was killed while writing it; serve it once, which takes that write back");
    }
    return Error(sqlite3_errcode(handle) == SQLITE_CORRUPT ? damaged : sqlite3_errmsg(handle));
}

void check_status(int status) {
    if (status != SQLITE_OK) {
        throw Error(sqlite3_errstr(status));
    }
}

/// Whatever a path holds, it cannot then be taken for ":memory:" or for parameters.
std::string uri_of(const std::filesystem::path& path, Mode mode) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string uri = "file:";
    for (const char8_t letter : std::filesystem::absolute(path).u8string()) {
        uri += {'%', digits[letter / 16U], digits[letter % 16U]};
    }
    if (mode == Mode::read_without_index) {
        return uri + "?vfs=" + vfs_without_locks;
    }
    return mode == Mode::read_without_log ? uri + "?immutable=1" : uri;
}

int flags_of(Mode mode) {
    constexpr int always = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    if (mode == Mode::create) {
        return always | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    }
    return always | (mode == Mode::write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
}

Error failure_to_open(sqlite3* handle, const std::filesystem::path& path, Mode mode) {
    const std::error_code cause(sqlite3_system_errno(handle), std::system_category());
    if (cause != std::errc::no_such_file_or_directory) {
        return Error(cause ? cause.message() : sqlite3_errmsg(handle));
    }
    if (mode != Mode::create) {
        return Error("there is no such file");
    }
    // SQLite goes on to try reading a file that it could not make, and reports only that.
    const std::filesystem::path folder = real_path_of(path).parent_path();
    return Error(std::filesystem::exists(folder) ? "it cannot be made in " + utf8_of(folder)
                                                 : "there is no folder " + utf8_of(folder));
}

RawFile raw_file_of(sqlite3* handle, int which) {
    sqlite3_file* file = nullptr;
    check_status(sqlite3_file_control(handle, "main", which, static_cast<void*>(&file)));
    if (file == nullptr || file->pMethods == nullptr) {
        throw Error("one of its files is not open");
    }
    return RawFile(file);
}

}  // namespace

std::filesystem::path real_path_of(const std::filesystem::path& path) {
    sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
    std::string real(static_cast<std::size_t>(system->mxPathname) + 1, '\0');
    const int status = system->xFullPathname(system, utf8_of(std::filesystem::absolute(path)).c_str(),
                                             system->mxPathname + 1, real.data());
    check_status(status == SQLITE_OK_SYMLINK ? SQLITE_OK : status);
    return path_from_utf8(real.substr(0, real.find('\0')));
}

std::filesystem::path log_path_of(std::filesystem::path path) {
    return path += "-wal";
}

std::filesystem::path index_path_of(std::filesystem::path path) {
    return path += "-shm";
}

std::int64_t RawFile::size() const {
    sqlite3_int64 size = 0;
    check_status(file_->pMethods->xFileSize(file_, &size));
    return size;
}

std::string RawFile::read(std::int64_t offset, std::size_t count) const {
    std::string bytes(count, '\0');
    const int status = file_->pMethods->xRead(file_, bytes.data(), static_cast<int>(count), offset);
    if (status == SQLITE_IOERR_SHORT_READ) {
        return {};
    }
    check_status(status);
    return bytes;
}

void RawFile::lock_shared() const {
    constexpr int pause_milliseconds = 5;
    int status = file_->pMethods->xLock(file_, SQLITE_LOCK_SHARED);
    for (int waited = 0; status == SQLITE_BUSY && waited < patience_milliseconds;) {
        waited += sqlite3_sleep(pause_milliseconds);
        status = file_->pMethods->xLock(file_, SQLITE_LOCK_SHARED);
    }
    if (status == SQLITE_BUSY) {
        throw Error(in_use);
    }
    check_status(status);
}

bool RawFile::try_reserve() const {
    lock_shared();
    const int status = file_->pMethods->xLock(file_, SQLITE_LOCK_RESERVED);
    check_status(status == SQLITE_BUSY ? SQLITE_OK : status);
    return status == SQLITE_OK;
}

bool RawFile::is_reserved() const {
    int is_reserved = 0;
    check_status(file_->pMethods->xCheckReservedLock(file_, &is_reserved));
    return is_reserved != 0;
}

Database::Database(const std::filesystem::path& path, Mode mode) {
    if (std::error_code ignored;
        std::filesystem::is_other(path, ignored) || std::filesystem::is_directory(path, ignored)) {
        throw Error("it is a folder or a device");
    }
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(uri_of(path, mode).c_str(), &opened, flags_of(mode), nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) {
        throw failure_to_open(opened, path, mode);
    }
    sqlite3_busy_timeout(opened, patience_milliseconds);
#ifdef __APPLE__
    // There, a plain fsync leaves the data in the drive's cache.
    execute("PRAGMA fullfsync = ON");
#endif
    std::error_code no_log;
    const bool has_log = std::filesystem::file_size(log_path_of(this->path()), no_log) > 0 && !no_log;
    set_checkpoint_on_close(!has_log && (mode == Mode::write || mode == Mode::create));
    if (mode == Mode::read_without_index) {
        // SQLite then keeps the log's index in its own memory.
        execute("PRAGMA locking_mode = EXCLUSIVE");
    }
}

RawFile Database::file() const {
    return raw_file_of(handle(), SQLITE_FCNTL_FILE_POINTER);
}

RawFile Database::log() const {
    return raw_file_of(handle(), SQLITE_FCNTL_JOURNAL_POINTER);
}

bool Database::has_moved() const {
    int has_moved = 0;
    sqlite3_file_control(handle(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved != 0;
}

Database Database::copy_in_memory() const {
    Database copy;
    sqlite3* opened = nullptr;
    sqlite3_open(":memory:", &opened);
    copy.handle_.reset(opened);
    copy_into(copy);
    return copy;
}

void Database::copy_into(const Database& copy) const {
    sqlite3_backup* backup = sqlite3_backup_init(copy.handle(), "main", handle(), "main");
    const bool is_whole = backup != nullptr && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    sqlite3_backup_finish(backup);
    if (!is_whole) {
        throw last_error(copy.handle());
    }
}

void Database::set_checkpoint_on_close(bool is_on) const {
    sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, is_on ? 0 : 1, nullptr);
}

void Database::checkpoint(int mode) const {
    if (sqlite3_wal_checkpoint_v2(handle(), "main", mode, nullptr, nullptr) != SQLITE_OK) {
        throw last_error(handle());
    }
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

std::vector<std::uint8_t> Statement::blob() {
    const auto* bytes = static_cast<const std::uint8_t*>(sqlite3_column_blob(handle_.get(), column_));
    const int size = sqlite3_column_bytes(handle_.get(), column_++);
    return {bytes, bytes + size};
}

bool Statement::skip_null() {
    const bool is_null = sqlite3_column_type(handle_.get(), column_) == SQLITE_NULL;
    column_ += is_null ? 1 : 0;
    return is_null;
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
