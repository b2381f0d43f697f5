#include "base/paths.hpp"
#include "store/file_system.hpp"

#include <trowel/store/detail/scratch_space.hpp>

#include <random>

namespace trowel {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_prefix = ".trowel-scratch-";

void remove_abandoned_scratch(const fs::path& parent) {
    for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
        if (utf8_of(entry.path().filename()).starts_with(scratch_prefix) && is_own_folder(entry.path())) {
            auto lock = std::make_unique<LockFile>(entry.path() / "lock");
            if (std::error_code ignored; lock->state() == LockFile::State::locked) {
                fs::remove_all(entry.path(), ignored);
                // On Windows and NFS, a removed file keeps its folder from going until it is closed.
                lock.reset();
                fs::remove(entry.path(), ignored);
            }
        }
    }
}

}  // namespace

ScratchSpace::ScratchSpace(const fs::path& parent) {
    remove_abandoned_scratch(parent);
    // Another process may take a folder for abandoned before it is locked.
    while (!lock_ || lock_->state() == LockFile::State::taken) {
        folder_ = fs::absolute(parent) / (std::string(scratch_prefix) + std::to_string(std::random_device()()));
        lock_ = make_private_folder(folder_) ? std::make_unique<LockFile>(folder_ / "lock") : nullptr;
    }
}

ScratchSpace::~ScratchSpace() {
    lock_.reset();
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

ScratchFile::ScratchFile(ScratchSpace& space) : path_(space.folder_ / std::to_string(++space.files_made_) / "world") {
    try {
        // A cleaner of temporary files may have taken the space itself.
        static_cast<void>(make_private_folder(space.folder_));
        static_cast<void>(make_private_folder(path_.parent_path()));
    } catch (const std::runtime_error& cause) {
        throw std::runtime_error("cannot write in " + utf8_of(space.folder_.parent_path()) + ": " + cause.what());
    }
}

ScratchFile::~ScratchFile() {
    std::error_code ignored;
    fs::remove_all(path_.parent_path(), ignored);
}

}  // namespace trowel
