#pragma once

#include <atomic>
#include <filesystem>
#include <memory>

namespace trowel {

class LockFile;

/// A hidden, private folder for one process's temporary files. If the process is killed, the next one that makes such a
/// folder beside it removes what is left. A failure throws `std::runtime_error` with the cause.
class ScratchSpace {
public:
    explicit ScratchSpace(const std::filesystem::path& parent);
    ~ScratchSpace();
    ScratchSpace(const ScratchSpace&) = delete;
    ScratchSpace& operator=(const ScratchSpace&) = delete;

private:
    friend class ScratchFile;

    std::filesystem::path folder_;
    std::unique_ptr<LockFile> lock_;
    std::atomic<std::uint64_t> files_made_ = 0;
};

/// A path at which there is no file yet. Whatever is written at it or beside it goes when this does.
class ScratchFile {
public:
    explicit ScratchFile(ScratchSpace& space);
    ~ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace trowel
