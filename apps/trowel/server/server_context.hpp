#pragma once

#include "server/authenticator.hpp"
#include "server/backend.hpp"
#include "server/event_streams.hpp"
#include "server/history_route.hpp"
#include "server/metrics.hpp"
#include "server/open_pages.hpp"
#include "server/page_files.hpp"
#include "server/transfers.hpp"

namespace trowel::app {

/// What every connection is served from, on the room's thread.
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
    HistoryRoute history{};
    std::size_t backend_requests = 0;  ///< That have yet to be answered.
    bool is_stopping = false;
};

/// Adds one to a count for as long as it lives.
class Counted {
public:
    explicit Counted(std::size_t& count) : count_(count) { ++count_; }
    ~Counted() { --count_; }
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;

private:
    std::size_t& count_;
};

}  // namespace trowel::app
