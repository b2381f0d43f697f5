#pragma once

#include "server/server_context.hpp"

namespace trowel::app {

/// Somebody whose request for the room's WebSocket is granted.
struct AdmittedPlayer {
    PlayerId player;
    std::string cookie;
};

[[nodiscard]] asio::awaitable<std::variant<HttpResponse, AdmittedPlayer>> route(HttpRequest request,
                                                                                ServerContext& context);

}  // namespace trowel::app
