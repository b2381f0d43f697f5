#include "bots/sockets.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fcntl.h>

#include <deque>

namespace trowel::bots {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;

asio::io_context& context() {
    static asio::io_context only{1};
    static const auto kept_running = asio::make_work_guard(only);
    return only;
}

tcp::socket connect_to(std::uint16_t port) {
    tcp::socket socket(context());
    socket.connect({asio::ip::address_v4::loopback(), port});
    socket.set_option(tcp::no_delay(true));
    // Or a program that is started later would hold it open.
    fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
    return socket;
}

}  // namespace

Response fetch(std::uint16_t port, const std::string& method, const std::string& path, const std::string& body,
               const std::string& cookie, const std::string& key) {
    tcp::socket socket = connect_to(port);
    http::request<http::string_body> request(http::string_to_verb(method), path, 11, body);
    request.set(http::field::host, "127.0.0.1");
    request.set(http::field::cookie, cookie);
    request.set(http::field::authorization, "Bearer " + key);
    request.prepare_payload();
    http::write(socket, request);
    beast::flat_buffer buffer;
    http::response_parser<http::string_body> parser;
    parser.body_limit(boost::none);
    http::read(socket, buffer, parser);
    http::response<http::string_body>& response = parser.get();
    const std::string given = response[http::field::set_cookie];
    return {response.result_int(), std::move(response.body()), given.substr(0, given.find(';'))};
}

struct Socket::State : std::enable_shared_from_this<State> {
    explicit State(std::uint16_t port) : stream(connect_to(port)) {}

    void read() {
        inbox.clear();
        stream.async_read(inbox, [self = shared_from_this()](const beast::error_code& error, std::size_t size) {
            self->is_open = self->is_open && !error;
            if (self->is_open) {
                self->on_message({static_cast<const std::uint8_t*>(self->inbox.data().data()), size});
                self->read();
            }
        });
    }

    void write() {
        stream.async_write(asio::buffer(outbox.front()),
                           [self = shared_from_this()](const beast::error_code& error, std::size_t /*size*/) {
                               self->has_failed_write = error.failed();
                               self->outbox.pop_front();
                               if (!error && !self->outbox.empty()) {
                                   self->write();
                               }
                           });
    }

    beast::websocket::stream<tcp::socket, false> stream;
    std::function<void(ByteView)> on_message;
    beast::flat_buffer inbox;
    std::deque<Bytes> outbox;
    bool is_open = true;
    bool has_failed_write = false;
};

Socket::Socket(std::uint16_t port, const std::string& cookie, std::function<void(ByteView)> on_message,
               const std::string& path)
    : state_(std::make_shared<State>(port)) {
    auto& stream = state_->stream;
    stream.set_option(beast::websocket::stream_base::decorator(
        [cookie](beast::websocket::request_type& request) { request.set(http::field::cookie, cookie); }));
    stream.handshake("127.0.0.1", path);
    stream.binary(true);
    stream.auto_fragment(false);
    stream.read_message_max(0);
    state_->on_message = std::move(on_message);
    if (state_->on_message) {
        state_->read();
    }
}

Socket::~Socket() {
    state_->is_open = false;
    beast::error_code ignored;
    std::ignore = state_->stream.next_layer().close(ignored);
}

void Socket::send(ByteView message) {
    state_->outbox.emplace_back(message.begin(), message.end());
    if (state_->outbox.size() == 1) {
        state_->write();
    }
}

bool Socket::is_open() const {
    // What has arrived is still to be read, however a write has gone.
    return state_->is_open && (state_->on_message || !state_->has_failed_write);
}

void pump(std::chrono::microseconds time) {
    context().run_for(time);
}

}  // namespace trowel::bots
