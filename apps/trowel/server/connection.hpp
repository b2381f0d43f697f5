#pragma once

#include "server/server_context.hpp"

#include <boost/asio/ip/tcp.hpp>

namespace trowel::app {

/// Answers HTTP requests until the other side leaves, falls silent, or is let into the room.
asio::awaitable<void> serve_connection(asio::ip::tcp::socket socket, ServerContext& context);

}  // namespace trowel::app
