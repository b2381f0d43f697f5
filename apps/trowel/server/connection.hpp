#pragma once

#include <trowel/net/room.hpp>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <filesystem>

namespace trowel::app {

namespace asio = boost::asio;

/// What a connection is served from.
struct Site {
    Room& room;
    PlayerId player;
    std::filesystem::path page_folder;
};

/// Answers HTTP requests until the other side leaves, or asks for the room.
asio::awaitable<void> serve_connection(asio::ip::tcp::socket socket, Site site);

}  // namespace trowel::app
