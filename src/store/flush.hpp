#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>

namespace trowel {

/// Of a file, or of a folder's list of names. Throws the cause if that fails.
inline void flush_to_disk(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int cause = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (cause != 0) {
        throw std::runtime_error(std::generic_category().message(cause));
    }
}

}  // namespace trowel
