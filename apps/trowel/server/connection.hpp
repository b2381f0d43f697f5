#pragma once

#include "server/routes.hpp"

#include <trowel/net/room.hpp>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace trowel::app {

namespace asio = boost::asio;

/// What a connection is served from.
struct Site {
    Room& room;
    Folders folders;
};

/// Answers HTTP requests until the other side leaves, or asks for the room.
asio::awaitable<void> serve_connection(asio::ip::tcp::socket socket, Site site);

}  // namespace trowel::app
