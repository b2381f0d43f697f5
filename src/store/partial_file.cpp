#include "store/partial_file.hpp"

#include <stdexcept>
#include <string>

namespace trowel {
namespace {

namespace fs = std::filesystem;

// The folders are numbered from 0, so that those of killed writers are found without listing the folder that holds
// them.
constexpr int folders_swept = 64;
constexpr int most_folders = 4096;

fs::path partial_folder(const fs::path& destination, int number) {
    return destination.parent_path() / (".trowel-partial-" + std::to_string(number));
}

/// By one who holds its lock. The lock's file goes last, since the folder is anybody's from then on.
void remove_partial_folder(const fs::path& folder, std::unique_ptr<LockFile> lock) {
    std::error_code ignored;
    for (const char* name : {"content", "content-journal", "lock"}) {
        fs::remove(folder / name, ignored);
    }
    // On Windows and NFS, a removed file keeps its folder from going until it is closed.
    lock.reset();
    fs::remove(folder, ignored);
}

std::unique_ptr<LockFile> lock_partial_folder(const fs::path& folder) {
    auto lock = std::make_unique<LockFile>(folder / "lock");
    return lock->state() == LockFile::State::taken ? nullptr : std::move(lock);
}

void remove_if_abandoned(const fs::path& folder) {
    auto lock = is_own_folder(folder) ? lock_partial_folder(folder) : nullptr;
    if (lock && lock->state() == LockFile::State::locked) {
        remove_partial_folder(folder, std::move(lock));
    }
}

}  // namespace

PartialFile::PartialFile(fs::path destination) : destination_(std::move(destination)) {
    for (int number = 0; number < folders_swept; ++number) {
        remove_if_abandoned(partial_folder(destination_, number));
    }
    for (int number = 0; !lock_; ++number) {
        if (number == most_folders) {
            throw std::runtime_error("no .trowel-partial folder can be made beside it");
        }
        folder_ = partial_folder(destination_, number);
        lock_ = make_private_folder(folder_) ? lock_partial_folder(folder_) : nullptr;
    }
}

PartialFile::~PartialFile() {
    remove_partial_folder(folder_, std::move(lock_));
}

void PartialFile::finish() const {
    flush_to_disk(path());
    fs::rename(path(), destination_);
    flush_to_disk(destination_.parent_path());
}

}  // namespace trowel
