#pragma once

#include "server/routes.hpp"

#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/message.hpp>

namespace trowel::app {

namespace beast = boost::beast;
namespace http = beast::http;

using RawRequest = http::request<http::buffer_body>;

/// Accepts a WebSocket, and carries messages between it and the room until either hangs up.
asio::awaitable<void> serve_page_socket(beast::tcp_stream stream, const RawRequest& upgrade,
                                        const AdmittedPlayer& admitted, ServerContext& context);

}  // namespace trowel::app
