#include "files.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <format>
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

fs::path default_world_path(const fs::path& game_folder) {
    const fs::path folder = data_folder() / "trowel";
    fs::create_directories(folder);
    const fs::path game = fs::canonical(game_folder);
    if (game.parent_path() == fs::canonical(resource_folder() / "games")) {
        return folder / (game.filename().string() + ".world");
    }
    // Two games in folders of one name must not share a world.
    std::uint32_t hash = 0;
    for (const char letter : game.string()) {
        hash = hash * 31 + static_cast<unsigned char>(letter);
    }
    return folder / std::format("{}-{:08x}.world", game.filename().string(), hash);
}

std::optional<fs::path> file_within(const fs::path& folder, const fs::path& path) {
    std::error_code error;
    const fs::path root = fs::canonical(folder, error);
    const fs::path file = fs::canonical(folder / path, error);
    const bool is_plain = path.is_relative() && path.native().find('\0') == std::string::npos &&
                          !path.lexically_normal().native().starts_with("..");
    const bool is_within = !root.empty() && std::ranges::mismatch(root, file).in1 == root.end();
    return is_plain && is_within && fs::is_regular_file(file, error) ? std::optional(file) : std::nullopt;
}

std::string extension_of(const fs::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return extension;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        unsigned char byte = 0;
        const bool is_escape =
            text.size() >= 3 && text[0] == '%' && std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr == &text[2] + 1;
        decoded += is_escape ? static_cast<char>(byte) : text[0];
        text.remove_prefix(is_escape ? 3 : 1);
    }
    return decoded;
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
