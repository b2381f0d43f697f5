#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

// The system calls that `std::filesystem` lacks. A failure throws `std::runtime_error` with the cause.
namespace trowel {

/// Tells a file from all others that exist or are open, whatever its name.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t number = 0;

    bool operator==(const FileId&) const = default;
};

/// Nothing if there is no such file. A symbolic link is not followed.
[[nodiscard]] std::optional<FileId> file_id_of(const std::filesystem::path& path);

/// Who may use a file. On Windows it is not kept, since a new file takes the access list of its folder.
struct FileAccess {
    std::filesystem::perms permissions = std::filesystem::perms::none;
    std::uint32_t group = 0;
};

[[nodiscard]] FileAccess access_to(const std::filesystem::path& path);
/// If this user may not give the file to that group, the group that it keeps gets no more than others do.
void set_access(const std::filesystem::path& path, const FileAccess& access);
[[nodiscard]] bool is_writable(const std::filesystem::path& path);

/// False if the name is taken. Only this user can look inside, except on Windows.
[[nodiscard]] bool make_private_folder(const std::filesystem::path& path);
/// Whether it is a folder of this user's, and no symbolic link to one.
[[nodiscard]] bool is_own_folder(const std::filesystem::path& path);

/// Of a folder's list of names, or of a file that SQLite does not have open.
void flush_to_disk(const std::filesystem::path& path);

/// An empty file, made if it is missing, that one holder at a time can lock. The lock ends with the process, however
/// that ends. It is never to be a database: closing any descriptor of a file drops SQLite's locks on it.
class LockFile {
public:
    explicit LockFile(const std::filesystem::path& path);
    ~LockFile();
    LockFile(const LockFile&) = delete;
    LockFile& operator=(const LockFile&) = delete;

    /// `taken` if another holder has it, or has just removed it. Some network file systems have no locks.
    enum class State : std::uint8_t { locked, taken, unsupported };

    [[nodiscard]] State state() const { return state_; }

private:
    std::intptr_t descriptor_;
    State state_ = State::taken;
};

}  // namespace trowel
