#include "server/page_socket.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <deque>
#include <iostream>

namespace trowel::app {
namespace {

namespace websocket = beast::websocket;

/// The largest file that may be dropped, and the few fields that go with it.
constexpr std::size_t max_message_bytes = max_import_bytes + 1024;

class PageSocket final : public Link, public std::enable_shared_from_this<PageSocket> {
public:
    explicit PageSocket(beast::tcp_stream stream) : socket_(std::move(stream)) {
        // From here on the WebSocket keeps its own time, with pings.
        socket_.next_layer().expires_never();
        socket_.set_option(websocket::stream_base::timeout::suggested(beast::role_type::server));
        socket_.read_message_max(max_message_bytes);
        socket_.binary(true);
        socket_.auto_fragment(false);
    }

    asio::awaitable<void> serve(HttpRequest upgrade, Room& room, PlayerId player) {
        co_await socket_.async_accept(upgrade);
        const ClientId client = room.connect(*this, player);
        try {
            co_await forward_messages(room, client);
        } catch (const std::exception& error) {
            std::cerr << "trowel: dropped a page: " << error.what() << '\n';
        }
        room.disconnect(client);
    }

    void send(ByteView message) override {
        outbox_.emplace_back(message.begin(), message.end());
        start_writing();
    }

    void close() override {
        closing_ = true;
        start_writing();
    }

private:
    asio::awaitable<void> forward_messages(Room& room, ClientId client) {
        while (true) {
            beast::flat_buffer buffer;
            beast::error_code error;
            co_await socket_.async_read(buffer, asio::redirect_error(error));
            if (error) {
                co_return;
            }
            room.receive(client, {static_cast<const std::uint8_t*>(buffer.data().data()), buffer.size()});
        }
    }

    void start_writing() {
        if (!writing_) {
            writing_ = true;
            asio::co_spawn(socket_.get_executor(), write_outbox(shared_from_this()), asio::detached);
        }
    }

    /// If a write fails, so does the read that is waiting, and that ends the connection.
    static asio::awaitable<void> write_outbox(std::shared_ptr<PageSocket> self) {
        for (; !self->outbox_.empty(); self->outbox_.pop_front()) {
            co_await self->socket_.async_write(asio::buffer(self->outbox_.front()));
        }
        if (self->closing_) {
            co_await self->socket_.async_close(websocket::close_code::policy_error);
        }
        self->writing_ = false;
    }

    websocket::stream<beast::tcp_stream, false> socket_;
    std::deque<Bytes> outbox_;
    bool writing_ = false;
    bool closing_ = false;
};

}  // namespace

asio::awaitable<void> serve_page_socket(beast::tcp_stream stream, HttpRequest upgrade, Room& room, PlayerId player) {
    const auto socket = std::make_shared<PageSocket>(std::move(stream));
    co_await socket->serve(std::move(upgrade), room, player);
}

}  // namespace trowel::app
