#include "store/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace trowel {

FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644)) {
    if (descriptor_ < 0) {
        throw std::runtime_error(std::generic_category().message(errno));
    }
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
        const int cause = errno;
        close(descriptor_);
        throw std::runtime_error(cause == EWOULDBLOCK ? "another process has it open"
                                                      : std::generic_category().message(cause));
    }
}

FileLock::~FileLock() {
    close(descriptor_);
}

}  // namespace trowel
