#pragma once

#include "server/site.hpp"

#include <boost/asio/ip/tcp.hpp>

namespace trowel::app {

/// Answers HTTP requests until the other side leaves, falls silent, or is let into the room.
asio::awaitable<void> serve_connection(asio::ip::tcp::socket socket, Site& site);

}  // namespace trowel::app
