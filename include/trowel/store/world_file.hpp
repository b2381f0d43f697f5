#pragma once

#include <trowel/world/store.hpp>
#include <trowel/world/world.hpp>

#include <filesystem>
#include <memory>
#include <stdexcept>

namespace trowel {

/// Its message names the file and the cause, for a person.
class WorldFileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A world in one SQLite file, which one process holds at a time. It may be used from any one thread at a time.
class WorldFile final : public Store {
public:
    /// Makes the file if it is missing. Throws `WorldFileError`, leaving the file as it was, if it is in use, is no
    /// world, or is from a later version.
    explicit WorldFile(const std::filesystem::path& path);
    ~WorldFile() override;
    WorldFile(const WorldFile&) = delete;
    WorldFile& operator=(const WorldFile&) = delete;

    /// Whether opening it made it.
    [[nodiscard]] bool is_new() const;

    /// Throws `WorldFileError` if the file is damaged.
    [[nodiscard]] World load() const;

    /// Calls `done` before it returns, once the disk has the batch.
    void save(std::span<const Changes> batch, Done done) override;

private:
    struct Connection;

    std::filesystem::path path_;
    std::unique_ptr<Connection> connection_;
};

}  // namespace trowel
