#include "server/connection.hpp"

#include "server/page_socket.hpp"

#include <boost/asio/redirect_error.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/file_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

namespace trowel::app {
namespace {

/// For a whole request to arrive, and for any part of a response to leave.
constexpr std::chrono::seconds patience(10);
constexpr std::size_t longest_body = 2048;
/// Every other server on this host adds its cookies.
constexpr std::size_t longest_header = std::size_t{32} << 10U;

/// The page runs only its own scripts, and talks only to its own server.
constexpr const char* content_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "connect-src 'self' data: blob:; frame-ancestors 'none'";

HttpRequest summary_of(const RawRequest& request) {
    const std::string_view target = request.target();
    return {request.method_string(),
            std::string(target.substr(0, target.find('?'))),
            request[http::field::host],
            request[http::field::origin],
            request[http::field::cookie],
            request.body(),
            beast::websocket::is_upgrade(request)};
}

template <class Body>
asio::awaitable<void> write(beast::tcp_stream& stream, const RawRequest& request, const HttpResponse& answer,
                            typename Body::value_type body) {
    http::response<Body> response(static_cast<http::status>(answer.status), request.version(), std::move(body));
    response.set(http::field::content_type, answer.type);
    response.set(http::field::cache_control, std::is_same_v<Body, http::file_body> ? "no-cache" : "no-store");
    response.set("Content-Security-Policy", content_policy);
    response.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : answer.headers) {
        response.set(name, value);
    }
    response.keep_alive(request.keep_alive());
    response.prepare_payload();
    http::response_serializer<Body> writer(response);
    const bool is_head = request.method() == http::verb::head;
    writer.split(is_head);
    while (is_head ? !writer.is_header_done() : !writer.is_done()) {
        stream.expires_after(patience);
        co_await http::async_write_some(stream, writer);
    }
}

/// A file goes a little at a time, so that a large one holds nothing up.
asio::awaitable<void> respond(beast::tcp_stream& stream, const RawRequest& request, HttpResponse answer) {
    if (const auto* path = std::get_if<std::filesystem::path>(&answer.content)) {
        http::file_body::value_type file;
        beast::error_code error;
        file.open(path->c_str(), beast::file_mode::scan, error);
        if (!error) {
            co_return co_await write<http::file_body>(stream, request, answer, std::move(file));
        }
        answer = {.status = 500, .content = "The file cannot be read: " + error.message() + "\n"};
    }
    co_await write<http::string_body>(stream, request, answer, std::get<std::string>(answer.content));
}

/// Nothing if nobody is there to be told.
std::optional<HttpResponse> complaint_about(const beast::error_code& error) {
    if (error == http::error::body_limit || error == http::error::header_limit) {
        return HttpResponse{.status = error == http::error::body_limit ? 413U : 431U,
                            .content = std::string("That is too long.\n")};
    }
    const bool is_malformed = error.category() == make_error_code(http::error::bad_method).category() &&
                              error != http::error::end_of_stream && error != http::error::partial_message;
    return is_malformed
               ? std::optional(HttpResponse{.status = 400, .content = "That is not HTTP: " + error.message() + "\n"})
               : std::nullopt;
}

}  // namespace

asio::awaitable<void> serve_connection(asio::ip::tcp::socket socket, Site& site) {
    const Counted counted(site.metrics.connections);
    socket.set_option(asio::ip::tcp::no_delay(true));
    beast::tcp_stream stream(std::move(socket));
    beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive;) {
        http::request_parser<http::string_body> parser;
        parser.body_limit(longest_body);
        parser.header_limit(longest_header);
        beast::error_code error;
        stream.expires_after(patience);
        co_await http::async_read(stream, buffer, parser, asio::redirect_error(error));
        if (error) {
            RawRequest closing;
            closing.keep_alive(false);
            if (const std::optional<HttpResponse> complaint = complaint_about(error)) {
                co_await respond(stream, closing, *complaint);
            }
            co_return;
        }
        const RawRequest request = parser.release();
        std::variant<HttpResponse, Entrant> routed = co_await route(summary_of(request), site);
        if (const auto* entrant = std::get_if<Entrant>(&routed)) {
            co_return co_await serve_page_socket(std::move(stream), request, *entrant, site);
        }
        keep_alive = request.keep_alive();
        co_await respond(stream, request, std::get<HttpResponse>(std::move(routed)));
    }
}

}  // namespace trowel::app
