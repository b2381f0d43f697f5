#pragma once

#include "server/authenticator.hpp"
#include "server/backend.hpp"
#include "server/event_streams.hpp"
#include "server/history_route.hpp"
#include "server/metrics.hpp"
#include "server/open_pages.hpp"
#include "server/open_sockets.hpp"
#include "server/page_files.hpp"
#include "server/transfers.hpp"

namespace trowel::app {

/// What a world's connections are served from, on the room's thread.
struct ServerContext {
    Room& room;
    Authenticator authenticator;
    Transfers transfers;
    const Folders& folders;
    const Addresses& addresses;
    Metrics& metrics;
    Backend& backend;
    EventStreams& events;
    OpenPages pages{};
    OpenSockets sockets{};
    HistoryRoute history{};
    std::size_t backend_requests = 0;  ///< That have yet to be answered.
    bool is_stopping = false;
    std::function<void()> on_message = [] {};  ///< Called before the room is given one of a page's.
    std::weak_ptr<void> owner{};  ///< What a socket must keep alive, if this does not last as long as the process.
};

/// Adds one to a count for as long as it lives.
template <class Count = std::size_t>
class Counted {
public:
    explicit Counted(Count& count) : count_(count) { ++count_; }
    ~Counted() { --count_; }
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;

private:
    Count& count_;
};

}  // namespace trowel::app
