#include "worlds/memory_limit.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace trowel::app {

std::uint64_t default_memory_limit_mib() {
    auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    std::string line;
    for (std::ifstream groups("/proc/self/cgroup"); std::getline(groups, line) && !line.starts_with("0::/");) {
    }
    // Each group above the process's own may have a limit too.
    std::filesystem::path group = "/sys/fs/cgroup";
    for (const auto& name : std::filesystem::path("." + line.substr(std::min<std::size_t>(line.size(), 3)))) {
        group /= name;
        if (std::uint64_t most = 0; std::ifstream(group / "memory.max") >> most) {
            bytes = std::min(bytes, most);
        }
    }
    return bytes / 4 * 3 >> 20U;
}

void release_free_memory() {
    malloc_trim(0);
}

}  // namespace trowel::app
