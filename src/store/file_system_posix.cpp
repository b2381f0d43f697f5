#include "store/file_system.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace trowel {
namespace {

namespace fs = std::filesystem;
using FileStatus = struct stat;

[[noreturn]] void fail_with(int cause) {
    throw std::runtime_error(std::generic_category().message(cause));
}

FileId file_id_in(const FileStatus& status) {
    return {static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)};
}

}  // namespace

std::optional<FileId> file_id_of(const fs::path& path) {
    FileStatus status{};
    return lstat(path.c_str(), &status) == 0 ? std::optional(file_id_in(status)) : std::nullopt;
}

FileAccess access_to(const fs::path& path) {
    FileStatus status{};
    if (stat(path.c_str(), &status) != 0) {
        fail_with(errno);
    }
    return {static_cast<fs::perms>(status.st_mode) & fs::perms::all, status.st_gid};
}

void set_access(const fs::path& path, const FileAccess& access) {
    auto mode = static_cast<mode_t>(access.permissions);
    if (chown(path.c_str(), static_cast<uid_t>(-1), access.group) != 0) {
        mode &= ~mode_t{S_IRWXG} | (mode & S_IRWXO) << 3U;
    }
    // These are the answers of a file system that keeps no permissions, such as FAT.
    if (chmod(path.c_str(), mode) != 0 && errno != EPERM && errno != ENOTSUP && errno != ENOSYS) {
        fail_with(errno);
    }
}

bool is_writable(const fs::path& path) {
    return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

bool make_private_folder(const fs::path& path) {
    const bool is_made = mkdir(path.c_str(), S_IRWXU) == 0;
    if (!is_made && errno != EEXIST) {
        fail_with(errno);
    }
    return is_made;
}

bool is_own_folder(const fs::path& path) {
    FileStatus status{};
    return lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

void flush_to_disk(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int cause = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (cause != 0) {
        fail_with(cause);
    }
}

LockFile::LockFile(const fs::path& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR)) {
    if (descriptor_ < 0 && errno != ENOENT) {
        fail_with(errno);
    }
    if (descriptor_ < 0) {
        return;
    }
    const auto descriptor = static_cast<int>(descriptor_);
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        state_ = errno == EWOULDBLOCK ? State::taken : State::unsupported;
    } else if (FileStatus status{}; fstat(descriptor, &status) == 0 && file_id_of(path) == file_id_in(status)) {
        state_ = State::locked;
    }
}

LockFile::~LockFile() {
    if (descriptor_ >= 0) {
        close(static_cast<int>(descriptor_));
    }
}

}  // namespace trowel
