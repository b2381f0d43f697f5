#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace trowel::app {

struct PageFile {
    std::string_view type;
    std::filesystem::path path;
    bool is_hashed = false;  ///< Whether its name changes whenever its content does.
};

/// The two folders that are served.
struct Folders {
    std::filesystem::path page;
    std::filesystem::path game;  ///< Only its models and their images, under `/game/`.
};

/// The file at a request's decoded path; nothing if there is none, or it is not for serving.
[[nodiscard]] std::optional<PageFile> find_page_file(const Folders& folders, std::string_view path);

}  // namespace trowel::app
