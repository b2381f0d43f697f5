#include "files.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace trowel::app {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> folder_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? std::optional<fs::path>(value) : std::nullopt;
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

Refusal unreadable(const std::error_code& cause) {
    return Refusal(Reason::invalid, "Cannot read the file: " + cause.message());
}

}  // namespace

fs::path resource_folder() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share" / "trowel";
}

fs::path default_world_path(const std::string& game) {
    const fs::path folder = data_folder() / "trowel";
    fs::create_directories(folder);
    return folder / (game + ".world");
}

Result<std::string> read_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        return unreadable(error);
    }
    if (size > max_import_bytes) {
        return file_too_large();
    }
    std::string content(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(content.data(), static_cast<std::streamsize>(size))) {
        return unreadable({errno, std::generic_category()});
    }
    return content;
}

Result<Import> read_import(const fs::path& path, const RobloxOptions& options) {
    const Result<std::string> content = read_file(path);
    if (!content) {
        return content.refusal();
    }
    return read_roblox({reinterpret_cast<const std::uint8_t*>(content->data()), content->size()}, options);
}

}  // namespace trowel::app
