#pragma once

#include "server/authenticator.hpp"
#include "server/http.hpp"

#include <trowel/net/room.hpp>

#include <deque>
#include <list>

namespace trowel::app {

/// Serves `GET /events`: each saved edit, as a server-sent event. A reader that says which entry it had last is first
/// sent what it has missed, from the history.
class EventStreams {
public:
    /// Costs nothing while nobody listens.
    void add(const Event& event);

    /// `secret` is the request's key. The stream ends if that is revoked, or if its reader falls far behind.
    [[nodiscard]] asio::awaitable<HttpResponse> open(const HttpRequest& request, Room& room,
                                                     Authenticator& authenticator, std::string secret);

private:
    /// Events are turned into JSON only as they are sent, so that a large edit holds nobody up.
    struct UnsentEvent {
        std::shared_ptr<const Edit> edit;
        EntryNumber entry;
        bool ends_entry;
    };

    struct Stream {
        std::deque<UnsentEvent> missed;
        std::deque<UnsentEvent> unsent;
        EntryNumber fetched = 0;  ///< The last entry that has gone into `missed`.
        EntryNumber opened = 0;   ///< The last entry before those of `unsent`.
        bool is_overrun = false;
        double checked_at = -unlimited;
    };

    /// Throws `HttpError` if the history no longer has what comes next.
    [[nodiscard]] static asio::awaitable<void> fetch_missed(Stream& stream, Room& room);
    [[nodiscard]] static asio::awaitable<std::string> read(Stream& stream, Room& room, Authenticator& authenticator,
                                                           const std::string& secret);

    std::list<Stream> streams_;
};

}  // namespace trowel::app
