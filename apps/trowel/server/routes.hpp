#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace trowel::app {

struct PageFile {
    std::string_view type;
    std::string body;
};

/// The two folders that are served.
struct Folders {
    std::filesystem::path page;
    std::filesystem::path game;  ///< Only its models and their images, under `/game/`.
};

/// The file that a request's target names; nothing if there is none, or it is not for serving.
[[nodiscard]] std::optional<PageFile> find_page_file(const Folders& folders, std::string_view target);

/// The name that a request for the room gives its player, which is empty if it gives none. Nothing for any other
/// target.
[[nodiscard]] std::optional<std::string> player_asking_for_room(std::string_view target);

/// Whether a request comes from this server's own page. Any site that the user visits can make their browser send
/// requests here, under its own origin or, by rebinding its name, under its own host.
[[nodiscard]] bool is_local_request(std::string_view host, std::string_view origin);

}  // namespace trowel::app
