#pragma once

#include "server/http.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>

namespace trowel::app {

namespace beast = boost::beast;
namespace http = beast::http;

using RawRequest = http::request<http::buffer_body>;

/// A client's HTTP requests, one at a time. A failure to write throws `boost::system::system_error`.
class HttpConnection {
public:
    explicit HttpConnection(asio::ip::tcp::socket socket);
    HttpConnection(const HttpConnection&) = delete;
    HttpConnection& operator=(const HttpConnection&) = delete;

    /// Reads a header. Nothing once the other side has left or fallen silent, or the connection cannot go on.
    [[nodiscard]] asio::awaitable<std::optional<HttpRequest>> next_request();
    [[nodiscard]] asio::awaitable<void> respond(HttpResponse response);
    /// Makes the present request the last.
    void end_after_request() { goes_on_ = false; }
    void close();

    [[nodiscard]] const RawRequest& raw_request() const;
    /// The present request's header, and whatever has arrived after it. Its body must not have been read.
    [[nodiscard]] std::string bytes_so_far() const;
    /// For a WebSocket or a proxy.
    [[nodiscard]] asio::ip::tcp::socket release_socket();
    /// Its timers then run there, so it must be used there too. No read or write may be under way.
    void move_to(const asio::any_io_executor& executor);

private:
    using Parser = http::request_parser<http::buffer_body>;

    [[nodiscard]] asio::awaitable<bool> read_header();
    [[nodiscard]] asio::awaitable<void> stream_body(std::uint64_t most, BodySink take);
    [[nodiscard]] asio::awaitable<void> linger();

    std::unique_ptr<beast::tcp_stream> stream_;
    beast::flat_buffer buffer_;
    std::unique_ptr<Parser> parser_;
    bool goes_on_ = true;
};

}  // namespace trowel::app
