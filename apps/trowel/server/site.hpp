#pragma once

#include "server/doorkeeper.hpp"
#include "server/metrics.hpp"
#include "server/page_files.hpp"

namespace trowel::app {

/// What every connection is served from, on the room's thread.
struct Site {
    Room& room;
    Doorkeeper doorkeeper;
    const Folders& folders;
    const Addresses& addresses;
    Metrics& metrics;
    std::size_t unread_bytes = 0;  ///< Of the messages that have partly arrived.
    bool is_stopping = false;
};

/// Adds to a count for as long as it lives.
class Share {
public:
    Share(std::size_t& total, std::size_t amount) : total_(total) { add(amount); }
    ~Share() { total_ -= amount_; }
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;

    void add(std::size_t amount) {
        total_ += amount;
        amount_ += amount;
    }

private:
    std::size_t& total_;
    std::size_t amount_ = 0;
};

}  // namespace trowel::app
