#pragma once

#include "store/file_system.hpp"

#include <memory>

namespace trowel {

/// A file that gets its name only once it is whole. Until then it lies in a hidden, private folder beside its
/// destination. If the process is killed, the next one to be written beside it removes what is left.
/// A failure throws `std::runtime_error` with the cause.
class PartialFile {
public:
    /// Takes an absolute path.
    explicit PartialFile(std::filesystem::path destination);
    ~PartialFile();
    PartialFile(const PartialFile&) = delete;
    PartialFile& operator=(const PartialFile&) = delete;

    /// Where to write it. There is no file there yet.
    [[nodiscard]] std::filesystem::path path() const { return folder_ / "content"; }
    /// Puts it at its destination, in place of any file there, and waits for the disk.
    void finish() const;

private:
    std::filesystem::path destination_;
    std::filesystem::path folder_;
    std::unique_ptr<LockFile> lock_;
};

}  // namespace trowel
