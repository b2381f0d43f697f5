#pragma once

#include "server/authenticator.hpp"

#include <deque>
#include <list>

namespace trowel::app {

/// Serves `GET /events`: each saved edit, as a server-sent event.
class EventStreams {
public:
    /// Costs nothing while nobody listens.
    void add(const Event& event);

    /// `secret` is the request's key. The stream ends if that is revoked, or if its reader falls far behind.
    [[nodiscard]] HttpResponse open(const World& world, Authenticator& authenticator, std::string secret);

private:
    /// Events are turned into JSON only as they are sent, so that a large edit holds nobody up.
    struct Stream {
        std::deque<std::pair<Event::Kind, std::shared_ptr<const Edit>>> unsent;
        bool is_overrun = false;
        double checked_at = -unlimited;
    };

    [[nodiscard]] static asio::awaitable<std::string> read(Stream& stream, const World& world,
                                                           Authenticator& authenticator, const std::string& secret);

    std::list<Stream> streams_;
};

}  // namespace trowel::app
