#pragma once

#include <filesystem>

namespace trowel {

/// Claims a file for this process, making it if it is missing. The claim ends with the process, however that ends, and
/// does not keep readers out.
class FileLock {
public:
    /// Throws `std::runtime_error` with the cause.
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    int descriptor_;
};

}  // namespace trowel
