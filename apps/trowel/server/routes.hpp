#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// What the server decides about a request, apart from any socket.
namespace trowel::app {

struct PageFile {
    std::string_view type;
    std::string body;
};

/// The file of the page's folder that a request's target names. No target reaches outside that folder.
[[nodiscard]] std::optional<PageFile> find_page_file(const std::filesystem::path& folder, std::string_view target);

/// Any site can have a browser call a loopback port, directly or under a name of its own that it points there.
/// So the Host must name this machine, and the Origin, which browsers add and other programs need not, that same host.
[[nodiscard]] bool is_local_request(std::string_view host, std::string_view origin);

}  // namespace trowel::app
