#pragma once

#include "server/server_context.hpp"

namespace trowel::app {

/// Somebody whose request for the room's WebSocket is granted.
struct AdmittedPlayer {
    PlayerId player;
    std::string cookie;
};

/// Any other path can only be one of the page's files.
[[nodiscard]] bool is_route_of_room(std::string_view path);
/// Whether the route takes any `Host`.
[[nodiscard]] bool is_for_programs(std::string_view path);

[[nodiscard]] asio::awaitable<std::variant<HttpResponse, AdmittedPlayer>> route(HttpRequest request,
                                                                                ServerContext& context);

}  // namespace trowel::app
