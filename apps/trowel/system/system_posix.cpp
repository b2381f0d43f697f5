#include "system/socket_address.hpp"
#include "system/system.hpp"

#include <boost/algorithm/string.hpp>
#include <ifaddrs.h>
#include <malloc.h>
#include <net/if.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <format>
#include <fstream>
#include <optional>

namespace trowel::app {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> folder_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? std::optional<fs::path>(value) : std::nullopt;
}

}  // namespace

void check_argument(std::string_view /*word*/) {}

void prepare_process() {
    // A file size limit then fails the save, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
    // A pipe whose reader has gone then fails the write, so a server outlives its log and a script closes its world.
    std::signal(SIGPIPE, SIG_IGN);
}

fs::path program_path() {
    return fs::read_symlink("/proc/self/exe");
}

fs::path data_folder() {
    if (const auto folder = folder_from_environment("XDG_DATA_HOME")) {
        return *folder;
    }
    if (const auto home = folder_from_environment("HOME")) {
        return *home / ".local" / "share";
    }
    throw std::runtime_error("there is no data folder, since HOME is not set; name a file with --world");
}

std::string version_of_file(const fs::path& file) {
    struct stat status{};
    ::stat(file.c_str(), &status);
    return std::format("{:x}-{:x}-{:x}.{:x}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec);
}

bool is_standard_error_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::string for_shell(const std::string& word) {
    const bool is_plain = boost::algorithm::all(word, boost::is_alnum() || boost::is_any_of("/.-"));
    return is_plain ? word : "'" + boost::algorithm::replace_all_copy(word, "'", R"('\'')") + "'";
}

std::uint64_t resident_bytes() {
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::uint64_t usable_memory_bytes() {
    auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    std::string line;
    for (std::ifstream groups("/proc/self/cgroup"); std::getline(groups, line) && !line.starts_with("0::/");) {
    }
    // Each group above the process's own may have a limit too.
    fs::path group = "/sys/fs/cgroup";
    for (const auto& name : fs::path("." + line.substr(std::min<std::size_t>(line.size(), 3)))) {
        group /= name;
        if (std::uint64_t most = 0; std::ifstream(group / "memory.max") >> most) {
            bytes = std::min(bytes, most);
        }
    }
    return bytes;
}

void release_free_memory() {
    malloc_trim(0);
}

std::uint64_t allow_all_descriptors() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_max;
}

std::vector<boost::asio::ip::address> addresses_of_interfaces() {
    ifaddrs* first = nullptr;
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> list(getifaddrs(&first) == 0 ? first : nullptr, freeifaddrs);
    std::vector<boost::asio::ip::address> addresses;
    for (const ifaddrs* each = list.get(); each != nullptr; each = each->ifa_next) {
        if ((each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            add_ip_address(each->ifa_addr, addresses);
        }
    }
    return addresses;
}

}  // namespace trowel::app
