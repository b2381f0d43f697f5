#include "server/page_socket.hpp"

#include "log.hpp"
#include "server/threads.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <deque>

namespace trowel::app {
namespace {

namespace websocket = beast::websocket;

/// Without a byte from the page, though it has been pinged; or without its taking one.
constexpr std::chrono::seconds patience(20);
constexpr std::chrono::seconds patience_at_closing(5);
constexpr std::chrono::seconds between_checks(2);

/// Messages go both ways in pieces, so that a long one lets pings and other pages by.
constexpr std::size_t piece_bytes = std::size_t{64} << 10U;
/// Waiting behind the message that is being written, which may itself be of any size.
constexpr std::size_t most_bytes_behind = std::size_t{8} << 20U;

// NOLINTNEXTLINE(misc-multiple-inheritance): one base is an interface but for a default, and the other only shares it.
class PageSocket final : public Link, public std::enable_shared_from_this<PageSocket> {
public:
    PageSocket(asio::ip::tcp::socket socket, AdmittedPlayer admitted, ServerContext& context)
        : context_owner_(context.owner.lock()),
          socket_(std::move(socket)),
          admitted_(std::move(admitted)),
          context_(context) {
        socket_.set_option(websocket::stream_base::timeout{patience_at_closing, patience, true});
        socket_.read_message_max(0);
        socket_.binary(true);
        socket_.auto_fragment(false);
    }

    asio::awaitable<void> serve(const RawRequest& upgrade) {
        co_await socket_.async_accept(upgrade);
        client_ = context_.room.connect(*this, admitted_.player);
        asio::co_spawn(socket_.get_executor(), keep_watch(shared_from_this()), asio::detached);
        try {
            while (co_await forward_message()) {
            }
        } catch (const std::exception&) {
            // The room may be part way through a command. The disk has all that was answered, so it is best to stop.
            asio::post(socket_.get_executor(),
                       [failure = std::current_exception()] { std::rethrow_exception(failure); });
        }
        context_.room.disconnect(client_);
        is_gone_ = true;
        // A write that is still under way needs watching, or it might never end.
        if (!is_writing_) {
            watch_.cancel();
        }
    }

    void send(ByteView message) override {
        if (is_closing_) {
            return;
        }
        if (!outbox_.empty() && backlog_ - outbox_.front().size() > most_bytes_behind) {
            drop(Drop::behind, "It fell too far behind.");
            return;
        }
        backlog_ += message.size();
        outbox_.emplace_back(message.begin(), message.end());
        start_writing();
    }

    void close(std::string_view cause) override {
        if (cause.empty()) {
            close_with(websocket::close_code::going_away);
        } else {
            report(Drop::dismissed, cause);
            close_with(websocket::close_code::policy_error);
        }
    }

    [[nodiscard]] std::size_t backlog() const override { return backlog_; }

private:
    /// False once the connection has ended.
    asio::awaitable<bool> forward_message() {
        registration_.hold(0);
        if (inbox_.capacity() > piece_bytes) {
            inbox_ = {};
        }
        inbox_.clear();
        do {
            beast::error_code error;
            const std::size_t bytes =
                co_await socket_.async_read_some(inbox_, piece_bytes, asio::redirect_error(error));
            if (error) {
                if (error == beast::error::timeout) {
                    report(Drop::silent, "It fell silent.");
                }
                co_return false;
            }
            registration_.hold(inbox_.size());
            context_.metrics.bytes_received += bytes;
            if (inbox_.size() > context_.room.longest_message_from(client_)) {
                report(Drop::too_long, "A message was too long.");
                close_with(websocket::close_code::too_big);
                co_return false;
            }
        } while (!socket_.is_message_done());
        if (!is_closing_) {
            context_.on_message();
            context_.room.receive(client_, {static_cast<const std::uint8_t*>(inbox_.data().data()), inbox_.size()});
        }
        co_return true;
    }

    void start_writing() {
        if (!std::exchange(is_writing_, true)) {
            write_next();
        }
    }

    /// By callbacks, since starting a coroutine for each message would take a busy room a twentieth of its time.
    void write_next() {
        written_at_ = std::chrono::steady_clock::now();
        if (!outbox_.empty()) {
            const ByteView rest = ByteView(outbox_.front()).subspan(written_bytes_);
            socket_.async_write_some(rest.size() <= piece_bytes,
                                     asio::buffer(rest.data(), std::min(rest.size(), piece_bytes)),
                                     std::bind_front(&PageSocket::note_written, shared_from_this()));
        } else if (is_closing_) {
            socket_.async_close(
                close_code_, [self = shared_from_this()](const beast::error_code& /*error*/) { self->end_writing(); });
        } else {
            end_writing();
        }
    }

    void note_written(const beast::error_code& error, std::size_t bytes) {
        if (error) {
            is_closing_ = true;
            close_socket();
            end_writing();
            return;
        }
        written_bytes_ += bytes;
        if (written_bytes_ == outbox_.front().size()) {
            backlog_ -= written_bytes_;
            context_.metrics.bytes_sent += std::exchange(written_bytes_, 0);
            outbox_.pop_front();
        }
        write_next();
    }

    void end_writing() {
        is_writing_ = false;
        if (is_gone_) {
            watch_.cancel();
        }
    }

    static asio::awaitable<void> keep_watch(std::shared_ptr<PageSocket> self) {
        while (!self->is_gone_ || self->is_writing_) {
            self->watch_.expires_at(roughly_after(between_checks));
            co_await self->watch_.async_wait();
            if (self->is_writing_ && std::chrono::steady_clock::now() > self->written_at_ + patience) {
                self->drop(Drop::behind, "It stopped reading.");
            } else if (!co_await self->is_still_let_in()) {
                self->report(Drop::signed_out, "It was signed out.");
                self->close_with(websocket::close_code::policy_error);
            }
        }
    }

    /// Another process can end a key at any time.
    asio::awaitable<bool> is_still_let_in() {
        try {
            co_return co_await context_.authenticator.recognise(admitted_.cookie) == admitted_.player;
        } catch (const HttpError&) {
            co_return false;
        } catch (const std::runtime_error&) {
            // A failing disk is no reason to put everybody out.
            co_return true;
        }
    }

    void report(Drop cause, std::string_view line) {
        if (!is_closing_ && !is_gone_) {
            context_.metrics.count(cause);
            const auto player = context_.room.world().players().find(admitted_.player);
            const std::string name = player != context_.room.world().players().end() ? player->second.name : "";
            print_notice("dropped a page of " + in_quotes(name) + ": " + std::string(line));
        }
    }

    /// Once the outbox is empty.
    void close_with(websocket::close_code code) {
        if (!is_gone_ && !std::exchange(is_closing_, true)) {
            close_code_ = code;
            start_writing();
        }
    }

    /// At once. The room hears of it when the read fails, and so not from within its own call.
    void drop(Drop cause, std::string_view line) {
        report(cause, line);
        is_closing_ = true;
        close_socket();
    }

    void close_socket() {
        beast::error_code ignored;
        std::ignore = socket_.next_layer().close(ignored);
    }

    std::shared_ptr<void> context_owner_;
    websocket::stream<asio::ip::tcp::socket, false> socket_;
    AdmittedPlayer admitted_;
    ServerContext& context_;
    Counted<> counted_{context_.metrics.pages};
    OpenPages::Registration registration_{context_.pages, admitted_.player,
                                          [this] { drop(Drop::too_long, "It took too much memory."); }};
    OpenSockets::Registration closer_{context_.sockets, [this] { close_socket(); }};
    asio::steady_timer watch_{socket_.get_executor()};
    ClientId client_ = ClientId::none;
    beast::flat_buffer inbox_;
    std::deque<Bytes> outbox_;
    std::size_t backlog_ = 0;
    std::size_t written_bytes_ = 0;  ///< Of the first message in the outbox.
    std::chrono::steady_clock::time_point written_at_;
    websocket::close_code close_code_ = websocket::close_code::normal;
    bool is_writing_ = false;
    bool is_closing_ = false;
    bool is_gone_ = false;
};

}  // namespace

asio::awaitable<void> serve_page_socket(HttpConnection& connection, const AdmittedPlayer& admitted,
                                        ServerContext& context) {
    const auto socket = std::make_shared<PageSocket>(connection.release_socket(), admitted, context);
    co_await socket->serve(connection.raw_request());
}

}  // namespace trowel::app
