#include "store/file_system.hpp"

#include <windows.h>

#include <memory>
#include <stdexcept>
#include <system_error>

namespace trowel {
namespace {

namespace fs = std::filesystem;
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

[[noreturn]] void fail_with(DWORD cause) {
    throw std::runtime_error(std::system_category().message(static_cast<int>(cause)));
}

/// Opens a file or a folder without keeping anybody else from it. Null if that fails.
Handle open_shared(const fs::path& path, DWORD access, DWORD flags = 0) {
    HANDLE handle = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, &CloseHandle};
}

bool has_attributes(const fs::path& path, DWORD mask, DWORD wanted) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & mask) == wanted;
}

bool is_folder(const fs::path& path) {
    return has_attributes(path, FILE_ATTRIBUTE_DIRECTORY, FILE_ATTRIBUTE_DIRECTORY);
}

}  // namespace

std::optional<FileId> file_id_of(const fs::path& path) {
    const Handle file = open_shared(path, 0, FILE_FLAG_OPEN_REPARSE_POINT);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) {
        return std::nullopt;
    }
    return FileId{facts.dwVolumeSerialNumber, std::uint64_t{facts.nFileIndexHigh} << 32U | facts.nFileIndexLow};
}

FileAccess access_to(const fs::path& /*path*/) {
    return {};
}

void set_access(const fs::path& /*path*/, const FileAccess& /*access*/) {}

bool is_writable(const fs::path& path) {
    return open_shared(path, is_folder(path) ? FILE_ADD_FILE : FILE_WRITE_DATA) != nullptr;
}

bool make_private_folder(const fs::path& path) {
    const DWORD cause = CreateDirectoryW(path.c_str(), nullptr) != 0 ? ERROR_SUCCESS : GetLastError();
    if (cause != ERROR_SUCCESS && cause != ERROR_ALREADY_EXISTS) {
        fail_with(cause);
    }
    return cause == ERROR_SUCCESS;
}

bool is_own_folder(const fs::path& path) {
    return has_attributes(path, FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT, FILE_ATTRIBUTE_DIRECTORY) &&
           is_writable(path);
}

void flush_to_disk(const fs::path& path) {
    const Handle file = open_shared(path, GENERIC_WRITE);
    const DWORD cause = file && FlushFileBuffers(file.get()) != 0 ? ERROR_SUCCESS : GetLastError();
    // Not every file system can flush a folder, and a user may add to one without being allowed to open it so.
    if (cause != ERROR_SUCCESS && !is_folder(path)) {
        fail_with(cause);
    }
}

/// The lock is the open file itself, which others may only delete.
LockFile::LockFile(const fs::path& path)
    : descriptor_(reinterpret_cast<std::intptr_t>(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, nullptr,
                                                              OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT, nullptr))) {
    if (reinterpret_cast<HANDLE>(descriptor_) != INVALID_HANDLE_VALUE) {
        state_ = State::locked;
        return;
    }
    const DWORD cause = GetLastError();
    // A file that has been deleted, and that its holder still has open, denies all access.
    const bool is_going =
        cause == ERROR_ACCESS_DENIED && !has_attributes(path, 0, 0) && is_writable(path.parent_path());
    if (cause != ERROR_SHARING_VIOLATION && cause != ERROR_PATH_NOT_FOUND && !is_going) {
        fail_with(cause);
    }
}

LockFile::~LockFile() {
    if (state_ == State::locked) {
        CloseHandle(reinterpret_cast<HANDLE>(descriptor_));
    }
}

}  // namespace trowel
