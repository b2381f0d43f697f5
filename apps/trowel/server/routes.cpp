#include "server/routes.hpp"

#include "files.hpp"

#include <algorithm>
#include <array>

namespace trowel::app {
namespace {

struct FileType {
    std::string_view extension;
    std::string_view type;
};

constexpr auto page_file_types = std::to_array<FileType>({
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
});

constexpr auto game_file_types = std::to_array<FileType>({
    {".glb", "model/gltf-binary"},
    {".gltf", "model/gltf+json"},
    {".bin", "application/octet-stream"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".webp", "image/webp"},
});

std::optional<PageFile> find_file(const std::filesystem::path& folder, std::string_view path,
                                  std::span<const FileType> types) {
    const std::optional<std::filesystem::path> file = file_within(folder, percent_decoded(path));
    const auto type = std::ranges::find(types, extension_of(file.value_or("")), &FileType::extension);
    if (!file || type == types.end()) {
        return std::nullopt;
    }
    Result<std::string> body = read_file(*file);
    return body ? std::optional(PageFile{type->type, std::move(*body)}) : std::nullopt;
}

bool names_this_machine(std::string_view host) {
    if (host.starts_with('[')) {
        return host.starts_with("[::1]");
    }
    const std::string_view name = host.substr(0, host.find(':'));
    return name == "localhost" ||
           (name.starts_with("127.") && name.find_first_not_of("0123456789.") == std::string_view::npos);
}

}  // namespace

std::optional<PageFile> find_page_file(const Folders& folders, std::string_view target) {
    constexpr std::string_view game_prefix = "/game/";
    const std::string_view path = target.substr(0, target.find('?'));
    if (path.starts_with(game_prefix)) {
        return find_file(folders.game, path.substr(game_prefix.size()), game_file_types);
    }
    return find_file(folders.page, path.size() > 1 ? path.substr(1) : "index.html", page_file_types);
}

std::optional<std::string> player_asking_for_room(std::string_view target) {
    constexpr std::string_view named = "/room?player=";
    if (target.starts_with(named)) {
        return percent_decoded(target.substr(named.size()));
    }
    return target == "/room" ? std::optional<std::string>("") : std::nullopt;
}

bool is_local_request(std::string_view host, std::string_view origin) {
    return names_this_machine(host) && (origin.empty() || origin == "http://" + std::string(host));
}

}  // namespace trowel::app
