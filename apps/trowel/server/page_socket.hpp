#pragma once

#include "server/connection.hpp"

#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

namespace trowel::app {

namespace beast = boost::beast;
namespace http = beast::http;

using HttpRequest = http::request<http::empty_body>;

/// Accepts a WebSocket, and carries messages between it and the room until either hangs up.
asio::awaitable<void> serve_page_socket(beast::tcp_stream stream, HttpRequest upgrade, Room& room, PlayerId player);

}  // namespace trowel::app
