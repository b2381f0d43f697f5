#pragma once

#include "worlds/forwarder.hpp"
#include "worlds/lobby.hpp"
#include "worlds/open_worlds.hpp"

namespace trowel::app {

/// Takes each request of a process with many worlds to where it is answered.
class Router {
public:
    /// `forwarder` is null outside a fleet.
    Router(const HostContext& host, OpenWorlds& worlds, Forwarder* forwarder, std::size_t most_connections);

    /// Serves the connection on a strand of its own.
    void take(asio::ip::tcp::socket socket);
    /// Refuses what comes from then on, and tells load balancers so.
    void stop() { is_stopping_ = true; }
    /// Other than WebSockets.
    [[nodiscard]] bool has_unanswered_requests() const { return requests_ > 0; }

private:
    struct Client {
        HttpConnection connection;
        bool is_peer = false;
    };

    /// Nothing if the request has been answered already.
    using Outcome = std::optional<HttpResponse>;
    /// Answers a request here, or else gives the process that must.
    using Attempt = std::function<asio::awaitable<std::optional<Peer>>()>;

    [[nodiscard]] asio::awaitable<void> serve(asio::ip::tcp::socket socket);
    [[nodiscard]] asio::awaitable<Outcome> answer_or_refuse(Client& client, HttpRequest request);
    [[nodiscard]] asio::awaitable<Outcome> answer(Client& client, HttpRequest& request);
    [[nodiscard]] asio::awaitable<Outcome> answer_for_world(Client& client, HttpRequest& request);
    [[nodiscard]] asio::awaitable<Outcome> answer_for_catalog(Client& client, const HttpRequest& request);
    [[nodiscard]] asio::awaitable<HttpResponse> look_up(HttpRequest& request);
    [[nodiscard]] asio::awaitable<HttpResponse> page_of_world(std::string name);
    [[nodiscard]] HttpResponse health() const;
    [[nodiscard]] asio::awaitable<std::string> report_metrics();

    [[nodiscard]] asio::awaitable<void> answer_at_holder(Client& client, Attempt attempt);
    [[nodiscard]] asio::awaitable<std::optional<Peer>> try_in_room(Client& client, const HttpRequest& request,
                                                                   std::string name);
    [[nodiscard]] asio::awaitable<std::optional<Peer>> try_deleting(Client& client, std::string name);
    void check_not_stopping() const;

    const HostContext& host_;
    OpenWorlds& worlds_;
    Forwarder* forwarder_;
    Lobby lobby_{host_};
    std::string world_page_;
    std::size_t most_connections_;
    std::atomic<std::size_t> connections_ = 0;
    std::atomic<std::size_t> requests_ = 0;
    std::atomic<std::uint64_t> connections_refused_ = 0;
    std::atomic<bool> is_stopping_ = false;
};

}  // namespace trowel::app
