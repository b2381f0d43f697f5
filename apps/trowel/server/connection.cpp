#include "server/connection.hpp"

#include "base/paths.hpp"

#include <boost/asio/redirect_error.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/file_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include <sstream>

namespace trowel::app {
namespace {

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
    "connect-src 'self' data: blob:; worker-src 'self' blob:; frame-ancestors 'none'";
/// The transcoder of KTX2 textures evaluates text as code. So it runs in a worker that can reach nothing else.
constexpr std::string_view transcoder_path = "/transcoder-worker.js";
constexpr const char* transcoder_policy = "default-src 'none'; script-src blob: 'unsafe-eval'";

/// It may be below a world's own path.
bool is_for_transcoder(std::string_view target) {
    return target.ends_with(transcoder_path) && target.find('?') == std::string_view::npos;
}

/// HTTP/1.0 has no such thing, and its clients must not be sent one.
bool awaits_continue(const RawRequest& request) {
    return request.version() >= 11 && beast::iequals(request[http::field::expect], "100-continue");
}

template <class Body>
http::response<Body> raw_response_to(const RawRequest& request, const HttpResponse& answer,
                                     typename Body::value_type body) {
    http::response<Body> response(static_cast<http::status>(answer.status), request.version(), std::move(body));
    response.set(http::field::content_type, answer.type);
    response.set(http::field::cache_control, "no-store");
    response.set("Content-Security-Policy", is_for_transcoder(request.target()) ? transcoder_policy : content_policy);
    response.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : answer.headers) {
        response.set(name, value);
    }
    response.keep_alive(request.keep_alive());
    return response;
}

template <class Body>
asio::awaitable<void> write(beast::tcp_stream& stream, const RawRequest& request, const HttpResponse& answer,
                            typename Body::value_type body) {
    http::response<Body> response = raw_response_to<Body>(request, answer, std::move(body));
    // There a length would be taken for that of the file which the client has kept.
    if (response.result() != http::status::not_modified) {
        response.prepare_payload();
    }
    http::response_serializer<Body> writer(response);
    const bool is_head = request.method() == http::verb::head;
    writer.split(is_head);
    while (is_head ? !writer.is_header_done() : !writer.is_done()) {
        stream.expires_after(http_patience);
        co_await http::async_write_some(stream, writer);
    }
}

/// If the body fails, so does the connection, and the client can tell by the length.
asio::awaitable<void> write_streamed(beast::tcp_stream& stream, const RawRequest& request, const HttpResponse& answer,
                                     const StreamedBody& body) {
    http::response<http::empty_body> header = raw_response_to<http::empty_body>(request, answer, {});
    if (body.size) {
        header.content_length(*body.size);
    }
    stream.expires_after(http_patience);
    co_await http::async_write(stream, header);
    for (std::string bytes = co_await body.read(); !bytes.empty(); bytes = co_await body.read()) {
        for (asio::const_buffer rest = asio::buffer(bytes); rest.size() > 0;) {
            stream.expires_after(http_patience);
            rest += co_await stream.async_write_some(rest);
        }
    }
}

/// A file goes a little at a time, so that a large one holds nothing up.
asio::awaitable<void> write_response(beast::tcp_stream& stream, const RawRequest& request, HttpResponse answer) {
    if (const auto* body = std::get_if<StreamedBody>(&answer.content)) {
        co_return co_await write_streamed(stream, request, answer, *body);
    }
    if (const auto* path = std::get_if<std::filesystem::path>(&answer.content)) {
        http::file_body::value_type file;
        beast::error_code error;
        file.open(utf8_of(*path).c_str(), beast::file_mode::scan, error);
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

HttpConnection::HttpConnection(asio::ip::tcp::socket socket) {
    socket.set_option(asio::ip::tcp::no_delay(true));
    stream_ = std::make_unique<beast::tcp_stream>(std::move(socket));
}

asio::awaitable<std::optional<HttpRequest>> HttpConnection::next_request() {
    while (goes_on_ && co_await read_header()) {
        const RawRequest& request = raw_request();
        if (std::optional<RequestTarget> target = parse_target(request.target())) {
            co_return HttpRequest{request.method_string(),
                                  std::move(*target),
                                  request[http::field::host],
                                  request[http::field::origin],
                                  request[http::field::cookie],
                                  request[http::field::accept_encoding],
                                  request[http::field::if_none_match],
                                  request[http::field::authorization],
                                  request["Idempotency-Key"],
                                  request["Last-Event-ID"],
                                  beast::websocket::is_upgrade(request),
                                  parser_->content_length().value_or(0),
                                  std::bind_front(&HttpConnection::stream_body, this)};
        }
        co_await respond({.status = 400, .content = std::string("The request's target must start with a slash.\n")});
    }
    co_return std::nullopt;
}

asio::awaitable<bool> HttpConnection::read_header() {
    parser_ = std::make_unique<Parser>();
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    parser_->header_limit(longest_header);
    beast::error_code error;
    stream_->expires_after(http_patience);
    co_await http::async_read_header(*stream_, buffer_, *parser_, asio::redirect_error(error));
    if (const std::optional<HttpResponse> complaint = error ? complaint_about(error) : std::nullopt) {
        RawRequest closing;
        closing.keep_alive(false);
        co_await write_response(*stream_, closing, *complaint);
    }
    co_return !error;
}

/// The body is not kept by the parser, where running out of memory would end the room's whole loop.
asio::awaitable<void> HttpConnection::stream_body(std::uint64_t most, BodySink take) {
    const auto start = std::chrono::steady_clock::now();
    Parser& parser = *parser_;
    parser.body_limit(most);
    beast::error_code error;
    if (parser.content_length().value_or(0) > most) {
        error = http::error::body_limit;
    }
    std::string piece(std::min(most, bytes_per_read), '\0');
    buffer_.reserve(piece.size());
    if (!error && !parser.is_done() && awaits_continue(parser.get())) {
        constexpr std::string_view go_ahead = "HTTP/1.1 100 Continue\r\n\r\n";
        stream_->expires_after(http_patience);
        co_await asio::async_write(*stream_, asio::buffer(go_ahead), asio::redirect_error(error));
    }
    for (std::uint64_t taken = 0; (!error || error == http::error::need_buffer) && !parser.is_done();) {
        parser.get().body() = {piece.data(), piece.size()};
        stream_->expires_at(start + http_patience + std::chrono::seconds(taken / slowest_bytes_per_second));
        co_await http::async_read_some(*stream_, buffer_, parser, asio::redirect_error(error));
        const std::size_t count = piece.size() - parser.get().body().size;
        take({piece.data(), count});
        taken += count;
    }
    if (error == http::error::body_limit) {
        throw HttpError{413, "too-large", "That is too long: the most is " + std::to_string(most) + " bytes."};
    }
    if (error) {
        throw HttpError{400, "bad-request", "The body did not arrive whole: " + error.message()};
    }
}

asio::awaitable<void> HttpConnection::respond(HttpResponse response) {
    const bool is_read = parser_->is_done();
    RawRequest& request = parser_->get();
    const auto* streamed = std::get_if<StreamedBody>(&response.content);
    goes_on_ = goes_on_ && request.keep_alive() && is_read && (streamed == nullptr || streamed->size);
    request.keep_alive(goes_on_);
    co_await write_response(*stream_, request, std::move(response));
    if (!is_read) {
        co_await linger();
    }
}

/// Closing on bytes that are unread would reset the connection, and could lose the answer.
asio::awaitable<void> HttpConnection::linger() {
    beast::error_code error;
    error = stream_->socket().shutdown(asio::socket_base::shutdown_send, error);
    stream_->expires_after(std::chrono::seconds(2));
    while (!error) {
        co_await stream_->async_read_some(buffer_.prepare(bytes_per_read), asio::redirect_error(error));
    }
}

void HttpConnection::close() {
    goes_on_ = false;
    stream_->close();
}

const RawRequest& HttpConnection::raw_request() const {
    return parser_->get();
}

std::string HttpConnection::bytes_so_far() const {
    std::ostringstream bytes;
    bytes << raw_request().base() << std::string_view(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    return std::move(bytes).str();
}

asio::ip::tcp::socket HttpConnection::release_socket() {
    goes_on_ = false;
    return stream_->release_socket();
}

void HttpConnection::move_to(const asio::any_io_executor& executor) {
    asio::ip::tcp::socket moved(executor);
    if (asio::ip::tcp::socket& socket = stream_->socket(); socket.is_open()) {
        const asio::ip::tcp protocol = socket.local_endpoint().protocol();
        moved.assign(protocol, socket.release());
    }
    stream_ = std::make_unique<beast::tcp_stream>(std::move(moved));
}

}  // namespace trowel::app
