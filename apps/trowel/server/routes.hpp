#pragma once

#include "server/site.hpp"

namespace trowel::app {

/// Somebody whose request for the room's WebSocket is granted.
struct Entrant {
    PlayerId player;
    std::string cookie;
};

[[nodiscard]] asio::awaitable<std::variant<HttpResponse, Entrant>> route(HttpRequest request, Site& site);

}  // namespace trowel::app
