#pragma once

#include "worlds/host_context.hpp"

#include <boost/asio/strand.hpp>

namespace trowel::app {

/// Serves `/lobby`, through which the lobby's page lists the worlds that its browser has started, and starts another.
///
/// A browser is known by a cookie. The owner's link of a world that it starts is derived from that cookie, so the link
/// can be given again although it is not stored.
class Lobby {
public:
    explicit Lobby(const HostContext& host) : host_(host), starts_(asio::make_strand(host.copying)) {}

    /// Throws `HttpError` to refuse.
    [[nodiscard]] asio::awaitable<HttpResponse> serve(const HttpRequest& request);

private:
    void start_world(const std::string& cookie, const std::string& name) const;
    [[nodiscard]] HttpResponse describe(const std::string& cookie) const;

    const HostContext& host_;
    asio::any_io_executor starts_;  ///< One at a time, so that the limits hold.
};

}  // namespace trowel::app
