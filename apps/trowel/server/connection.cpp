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

using Parser = http::request_parser<http::string_body>;

/// For a request to arrive, and for any part of a response to leave.
constexpr std::chrono::seconds http_patience(10);
/// A body has a second more for each this many bytes, so that nobody holds a connection by sending a little.
constexpr std::size_t slowest_bytes_per_second = 20'000;
constexpr std::size_t bytes_per_read = std::size_t{64} << 10U;
/// Every other server on this host adds its cookies.
constexpr std::size_t longest_header = std::size_t{32} << 10U;

/// The page runs only its own scripts, and talks only to its own server.
constexpr const char* content_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "connect-src 'self' data: blob:; frame-ancestors 'none'";

asio::awaitable<std::string> read_body(beast::tcp_stream& stream, beast::flat_buffer& buffer, Parser& parser,
                                       std::size_t most) {
    const auto start = std::chrono::steady_clock::now();
    std::string& body = parser.get().body();
    parser.body_limit(most);
    beast::error_code error;
    if (parser.content_length().value_or(0) > most) {
        error = http::error::body_limit;
    }
    buffer.reserve(std::min(most, bytes_per_read));
    while (!error && !parser.is_done()) {
        stream.expires_at(start + http_patience + std::chrono::seconds(body.size() / slowest_bytes_per_second));
        co_await http::async_read_some(stream, buffer, parser, asio::redirect_error(error));
    }
    if (error == http::error::body_limit) {
        throw TurnedAway{413, "too-large", "That is too long: the most is " + std::to_string(most) + " bytes."};
    }
    if (error) {
        throw TurnedAway{400, "bad-request", "The body did not arrive whole: " + error.message()};
    }
    co_return std::move(body);
}

HttpRequest summary_of(beast::tcp_stream& stream, beast::flat_buffer& buffer, Parser& parser) {
    const RawRequest& request = parser.get();
    const std::string_view target = request.target();
    const std::string_view path = target.substr(0, target.find('?'));
    return {request.method_string(),
            std::string(path),
            std::string(target.substr(std::min(path.size() + 1, target.size()))),
            request[http::field::host],
            request[http::field::origin],
            request[http::field::cookie],
            beast::websocket::is_upgrade(request),
            [&](std::size_t most) { return read_body(stream, buffer, parser, most); }};
}

/// Closing on bytes that are unread would reset the connection, and could lose the answer.
asio::awaitable<void> linger(beast::tcp_stream& stream, beast::flat_buffer& buffer) {
    beast::error_code error;
    error = stream.socket().shutdown(asio::socket_base::shutdown_send, error);
    stream.expires_after(std::chrono::seconds(2));
    while (!error) {
        co_await stream.async_read_some(buffer.prepare(bytes_per_read), asio::redirect_error(error));
    }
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
        stream.expires_after(http_patience);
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
    co_await write<http::string_body>(stream, request, answer, std::get<std::string>(std::move(answer.content)));
}

/// Nothing if nobody is there to be told.
std::optional<HttpResponse> complaint_about(const beast::error_code& error) {
    if (error == http::error::header_limit) {
        return HttpResponse{.status = 431, .content = std::string("That is too long.\n")};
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
        Parser parser;
        parser.body_limit(std::numeric_limits<std::uint64_t>::max());
        parser.header_limit(longest_header);
        beast::error_code error;
        stream.expires_after(http_patience);
        co_await http::async_read_header(stream, buffer, parser, asio::redirect_error(error));
        if (error) {
            RawRequest closing;
            closing.keep_alive(false);
            if (const std::optional<HttpResponse> complaint = complaint_about(error)) {
                co_await respond(stream, closing, *complaint);
            }
            co_return;
        }
        std::variant<HttpResponse, Entrant> routed = co_await route(summary_of(stream, buffer, parser), site);
        const bool is_read = parser.is_done();
        RawRequest request = parser.release();
        if (const auto* entrant = std::get_if<Entrant>(&routed)) {
            co_return co_await serve_page_socket(std::move(stream), request, *entrant, site);
        }
        keep_alive = request.keep_alive() && is_read;
        request.keep_alive(keep_alive);
        co_await respond(stream, request, std::get<HttpResponse>(std::move(routed)));
        if (!is_read) {
            co_await linger(stream, buffer);
        }
    }
}

}  // namespace trowel::app
