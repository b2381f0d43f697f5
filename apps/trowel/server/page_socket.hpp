#pragma once

#include "server/connection.hpp"
#include "server/routes.hpp"

namespace trowel::app {

/// Accepts a WebSocket, and carries messages between it and the room until either hangs up.
asio::awaitable<void> serve_page_socket(HttpConnection& connection, const AdmittedPlayer& admitted,
                                        ServerContext& context);

}  // namespace trowel::app
