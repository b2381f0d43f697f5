#pragma once

#include "server/site.hpp"

namespace trowel::app {

/// What matters of an HTTP request. A header that it lacks is empty.
struct HttpRequest {
    std::string method;
    std::string path;  ///< Without the query.
    std::string host;
    std::string origin;
    std::string cookies;
    std::string body;
    bool is_upgrade = false;
};

struct HttpResponse {
    unsigned status = 200;
    std::string_view type = "text/plain; charset=utf-8";
    std::variant<std::string, std::filesystem::path> content{};
    std::vector<std::pair<std::string_view, std::string>> headers{};
};

/// Somebody whose request for the room's WebSocket is granted.
struct Entrant {
    PlayerId player;
    std::string cookie;
};

[[nodiscard]] asio::awaitable<std::variant<HttpResponse, Entrant>> route(HttpRequest request, Site& site);

}  // namespace trowel::app
