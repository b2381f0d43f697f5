#include "server/page_files.hpp"

#include "files.hpp"

#include <algorithm>
#include <array>
#include <span>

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
    {".ico", "image/x-icon"},
    {".json", "application/json"},
    {".woff2", "font/woff2"},
    {".ogg", "audio/ogg"},
    {".mp3", "audio/mpeg"},
    {".wav", "audio/wav"},
});

constexpr auto game_file_types = std::to_array<FileType>({
    {".glb", "model/gltf-binary"},
    {".gltf", "model/gltf+json"},
    {".bin", "application/octet-stream"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".webp", "image/webp"},
    {".avif", "image/avif"},
    {".ktx2", "image/ktx2"},
});

std::optional<PageFile> find_file(const std::filesystem::path& folder, std::string_view path,
                                  std::span<const FileType> types) {
    std::optional<std::filesystem::path> file;
    try {
        file = file_within(folder, path);
    } catch (const std::filesystem::filesystem_error&) {
        // On Windows, bytes that are not UTF-8 make no path.
        return std::nullopt;
    }
    const auto type = std::ranges::find(types, extension_of(file.value_or("")), &FileType::extension);
    return file && type != types.end() ? std::optional(PageFile{type->type, *file}) : std::nullopt;
}

}  // namespace

std::optional<PageFile> find_page_file(const Folders& folders, std::string_view path) {
    constexpr std::string_view game_prefix = "/game/";
    if (path.starts_with(game_prefix)) {
        return find_file(folders.game, path.substr(game_prefix.size()), game_file_types);
    }
    std::optional<PageFile> file =
        find_file(folders.page, path.size() > 1 ? path.substr(1) : "index.html", page_file_types);
    if (!file && path.size() > 1) {
        // A game's own page may have pictures and models too.
        file = find_file(folders.page, path.substr(1), game_file_types);
    }
    if (file) {
        file->is_hashed = file->path.parent_path().filename() == "assets";
    }
    return file;
}

}  // namespace trowel::app
