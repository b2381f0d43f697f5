#pragma once

#include "server/authenticator.hpp"
#include "server/backend.hpp"
#include "server/counted.hpp"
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
    std::size_t backend_requests = 0;   ///< That have yet to be answered.
    std::size_t admitted_requests = 0;  ///< That may yet write to the world.
    bool is_stopping = false;
    std::function<void()> on_message = [] {};  ///< Called before the room is given one of a page's.
    std::weak_ptr<void> owner{};  ///< What a socket must keep alive, if this does not last as long as the process.
};

}  // namespace trowel::app
