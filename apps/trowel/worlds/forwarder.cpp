#include "worlds/forwarder.hpp"

#include "access/secrets.hpp"
#include "server/clock.hpp"

#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include <format>

namespace trowel::app {
namespace {

constexpr std::string_view greeting_scheme = "Trowel-Fleet ";
constexpr std::chrono::seconds patience_for_greeting(2);
constexpr std::size_t longest_answer_to_greeting = 4096;
constexpr std::chrono::seconds patience_for_reader(30);
/// For a client to take the end of its response, while it may still be sending.
constexpr std::chrono::seconds patience_at_end(2);

/// Until the source ends. What the destination will not take is read all the same if `drains`.
asio::awaitable<void> copy_bytes(beast::tcp_stream& source, beast::tcp_stream& destination, bool drains) {
    std::vector<char> bytes(std::size_t{16} << 10U);
    beast::error_code read_error;
    beast::error_code write_error;
    while (!read_error && (!write_error || drains)) {
        source.expires_never();
        const std::size_t count =
            co_await source.async_read_some(asio::buffer(bytes), asio::redirect_error(read_error));
        if (count > 0 && !write_error) {
            destination.expires_after(patience_for_reader);
            co_await asio::async_write(destination, asio::buffer(bytes, count), asio::redirect_error(write_error));
        }
    }
    std::ignore = destination.socket().shutdown(asio::socket_base::shutdown_send, write_error);
}

}  // namespace

/// It is used on its client's strand.
struct Forwarder::Tunnel {
    ProcessId peer_id;
    double opened_at;
    asio::any_io_executor strand;
    beast::tcp_stream client;
    beast::tcp_stream peer;
    asio::steady_timer client_ends{strand, asio::steady_timer::time_point::max()};

    void close() {
        client.close();
        peer.close();
    }

    static asio::awaitable<void> carry_request(std::shared_ptr<Tunnel> self, std::string start) {
        beast::error_code error;
        self->peer.expires_after(patience_for_reader);
        co_await asio::async_write(self->peer, asio::buffer(start), asio::redirect_error(error));
        co_await copy_bytes(self->client, self->peer, true);
        self->client_ends.expires_at(asio::steady_timer::time_point::min());
    }

    asio::awaitable<void> carry_response() {
        co_await copy_bytes(peer, client, false);
        client_ends.expires_at(std::min(client_ends.expiry(), asio::steady_timer::clock_type::now() + patience_at_end));
        beast::error_code has_ended;
        co_await client_ends.async_wait(asio::redirect_error(has_ended));
        close();
    }
};

asio::awaitable<bool> Forwarder::try_forward(HttpConnection& client, Peer peer) {
    const asio::any_io_executor strand = co_await asio::this_coro::executor;
    beast::tcp_stream stream(strand);
    if (!co_await greet(stream, peer)) {
        co_return false;
    }
    ++forwarded_count_;
    const auto tunnel = std::make_shared<Tunnel>(peer.id, seconds_now(), strand,
                                                 beast::tcp_stream(client.release_socket()), std::move(stream));
    {
        const std::scoped_lock lock(mutex_);
        tunnels_.push_back(tunnel);
    }
    asio::co_spawn(strand, Tunnel::carry_request(tunnel, client.bytes_so_far()), asio::detached);
    co_await tunnel->carry_response();
    co_return true;
}

asio::awaitable<bool> Forwarder::greet(beast::tcp_stream& stream, const Peer& peer) const {
    const WebAddress address = parse_web_address(peer.address).value_or(WebAddress());
    const std::string nonce = sodium_secrets().new_secret();
    const std::string greeting = std::format("GET {} HTTP/1.1\r\nHost: localhost\r\nAuthorization: {}{}.{}\r\n\r\n",
                                             greeting_path, greeting_scheme, nonce, proof("sender", peer.id, nonce));
    const std::string expected = proof("receiver", peer.id, nonce);
    try {
        asio::ip::tcp::resolver resolver(stream.get_executor());
        const auto endpoints =
            co_await resolver.async_resolve(address.host, std::to_string(address.port == 0 ? 80 : address.port));
        stream.expires_after(patience_for_greeting);
        co_await stream.async_connect(endpoints);
        stream.socket().set_option(asio::ip::tcp::no_delay(true));
        co_await asio::async_write(stream, asio::buffer(greeting));
        beast::flat_buffer buffer;
        http::response_parser<http::string_body> answer;
        answer.body_limit(longest_answer_to_greeting);
        co_await http::async_read(stream, buffer, answer);
        if (answer.get().result() == http::status::forbidden || answer.get().result() == http::status::not_found) {
            static_cast<void>(report_unavailable(std::runtime_error(
                peer.address + " is not the process that holds a lease there; if this goes on, check --advertise")));
        }
        co_return is_same_secret(answer.get().body(), expected);
    } catch (const boost::system::system_error&) {
        co_return false;
    }
}

HttpResponse Forwarder::answer_greeting(const HttpRequest& request) const {
    const std::string& given = request.authorization;
    const std::size_t start = std::min(greeting_scheme.size(), given.size());
    const std::string nonce = given.substr(start, given.find('.', start) - start);
    const ProcessId own = fleet_.id();
    if (!is_same_secret(given, std::string(greeting_scheme) + nonce + "." + proof("sender", own, nonce))) {
        throw HttpError{403, "not-peer", "This is only for the other processes of this server's fleet."};
    }
    return {.content = proof("receiver", own, nonce)};
}

std::string Forwarder::proof(std::string_view role, ProcessId receiver, const std::string& nonce) const {
    return derived_secret(fleet_.secret(), std::format("{} {} {}", role, static_cast<std::int64_t>(receiver), nonce));
}

void Forwarder::cut_all_but(const std::set<ProcessId>& live, double time) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(tunnels_, [](const std::weak_ptr<Tunnel>& tunnel) { return tunnel.expired(); });
    for (const std::weak_ptr<Tunnel>& each : tunnels_) {
        if (const auto tunnel = each.lock(); tunnel && tunnel->opened_at < time && !live.contains(tunnel->peer_id)) {
            asio::post(tunnel->strand, [tunnel] { tunnel->close(); });
        }
    }
}

}  // namespace trowel::app
