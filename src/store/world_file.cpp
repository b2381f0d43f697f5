#include "store/file_lock.hpp"
#include "store/row_reader.hpp"
#include "store/row_writer.hpp"
#include "store/schema.hpp"

#include <trowel/store/world_file.hpp>

namespace trowel {
namespace {

[[noreturn]] void fail_to_open(const std::filesystem::path& path, const std::exception& cause) {
    throw WorldFileError("cannot open the world " + path.string() + ": " + cause.what());
}

}  // namespace

/// The lock comes first and so goes last: closing any descriptor of a file drops SQLite's own locks on it.
struct WorldFile::Connection {
    FileLock lock;
    sqlite::Database database;
    bool was_empty;
    RowWriter writer;

    explicit Connection(const std::filesystem::path& path)
        : lock(path), database(path), was_empty(migrate(database)), writer(database) {}
};

WorldFile::WorldFile(const std::filesystem::path& path) : path_(path) {
    try {
        connection_ = std::make_unique<Connection>(path);
    } catch (const std::runtime_error& cause) {
        fail_to_open(path, cause);
    }
}

WorldFile::~WorldFile() = default;

bool WorldFile::is_new() const {
    return connection_->was_empty;
}

World WorldFile::load() const {
    try {
        return read_rows(connection_->database);
    } catch (const sqlite::Error& cause) {
        fail_to_open(path_, cause);
    }
}

void WorldFile::save(std::span<const Changes> batch, Done done) {
    std::optional<std::string> failure;
    try {
        connection_->database.execute("BEGIN IMMEDIATE");
        for (const Changes& changes : batch) {
            connection_->writer.write(changes);
        }
        connection_->database.execute("COMMIT");
    } catch (const sqlite::Error& cause) {
        connection_->database.roll_back();
        failure = cause.what();
    }
    done(failure);
}

}  // namespace trowel
