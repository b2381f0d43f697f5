#pragma once

#include "server/connection.hpp"
#include "worlds/host_context.hpp"

#include <list>
#include <mutex>

namespace trowel::app {

/// Passes a request on to the process that holds its world, and then carries bytes both ways until either side ends.
///
/// A connection between processes starts with a request for `greeting_path`, in which each shows that it has the
/// fleet's secret and that the second is the process that was meant. So nothing of a player's goes to whatever has
/// taken a dead process's address, and until then a request can safely be tried elsewhere. The holder then checks the
/// request's own cookie or key, as it does any other's.
class Forwarder {
public:
    static constexpr std::string_view greeting_path = "/fleet";

    explicit Forwarder(const Fleet& fleet) : fleet_(fleet) {}

    /// False, with nothing of the request sent, if the peer does not answer as it should.
    [[nodiscard]] asio::awaitable<bool> try_forward(HttpConnection& client, Peer peer);
    /// Throws `HttpError` unless it is from a process of this fleet, and meant for this one.
    [[nodiscard]] HttpResponse answer_greeting(const HttpRequest& request) const;

    /// Closes what was forwarded before `time` to any process but these. One that is frozen would never close it.
    void cut_all_but(const std::set<ProcessId>& live, double time);
    [[nodiscard]] std::uint64_t forwarded_count() const { return forwarded_count_; }

private:
    struct Tunnel;

    [[nodiscard]] asio::awaitable<bool> greet(beast::tcp_stream& stream, const Peer& peer) const;
    [[nodiscard]] std::string proof(std::string_view role, ProcessId receiver, const std::string& nonce) const;

    const Fleet& fleet_;
    std::mutex mutex_;
    std::list<std::weak_ptr<Tunnel>> tunnels_;
    std::atomic<std::uint64_t> forwarded_count_ = 0;
};

}  // namespace trowel::app
