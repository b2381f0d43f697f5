#pragma once

#include <trowel/history/time.hpp>
#include <trowel/world/store.hpp>
#include <trowel/world/world.hpp>

#include <filesystem>
#include <memory>
#include <stdexcept>

namespace trowel {

class TransactionLog;

/// A world file cannot be used. The message names the file and the cause, for a person.
class WorldFileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A world in one SQLite file, which one process locks at a time. It may be used from any one thread at a time. That
/// process must not open the file by other means than this header's, since on POSIX closing it drops the locks.
class WorldFile final : public Store {
public:
    /// Opens the file, or if it is missing makes it from `starter`. A file of an earlier format is brought up to date.
    /// Throws `WorldFileError`, leaving the file as it was, if it is in use, read-only, damaged, not a world, from a
    /// later version, or beside the log of another file.
    explicit WorldFile(const std::filesystem::path& path, const Writes& starter = {});
    ~WorldFile() override;
    WorldFile(const WorldFile&) = delete;
    WorldFile& operator=(const WorldFile&) = delete;

    /// The world as last saved. Opening the file has read it already, so the first call costs nothing.
    [[nodiscard]] World load();

    /// Calls `done` before it returns, once the disk has the commit. Even an empty commit is written, as a test of the
    /// disk. A commit of only characters' positions or the clock is not waited for: it survives a kill, but not a power
    /// cut.
    void save(const Commit& commit, Done done) override;
    [[nodiscard]] Receipts receipts() const override;
    [[nodiscard]] std::optional<CharacterPositions> characters() const override;
    [[nodiscard]] std::optional<GameRecord> game() const override;
    [[nodiscard]] bool keeps_clock() const override { return true; }
    [[nodiscard]] HistoryLog* history() override;

    /// Why nothing can be saved, if the file has been renamed, replaced, deleted or written over since it was opened.
    /// What was saved before is then moved from the log into the file, or into a copy, and the answer says where it is.
    /// `save` and the destructor do this too. Call it now and then, so that a kill does not come first.
    [[nodiscard]] std::optional<std::string> check_file();

private:
    friend TransactionLog;
    struct Connection;

    WorldFile(TransactionLog& log, const std::filesystem::path& path);

    std::filesystem::path path_;
    std::unique_ptr<Connection> connection_;
};

/// Reads a world as of its last commit, even while a process has it open. The file stays as it is, even if it is of an
/// earlier format, and neither it nor its folder has to be writable. Throws `WorldFileError`.
[[nodiscard]] World read_world(const std::filesystem::path& path);

struct WorldSnapshot {
    World world;
    /// The game as of the same commit. A world has none until a room has written to it.
    std::optional<GameRecord> game;
};

/// Reads a world as `read_world` does, and also the game that it was last saved in.
[[nodiscard]] WorldSnapshot read_world_snapshot(const std::filesystem::path& path);
/// Reads a world as it was at a time. It also throws `WorldFileError` if the world's history does not go back so far.
[[nodiscard]] WorldSnapshot read_world_snapshot(const std::filesystem::path& path, Timestamp time);

/// Copies a world as of its last commit, even while a process has it open. Throws `WorldFileError`, leaving no copy, if
/// that fails or there is a file at `copy` already. The copy has the world's permissions.
void back_up(const std::filesystem::path& world, const std::filesystem::path& copy);

}  // namespace trowel
