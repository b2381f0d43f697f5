#pragma once

#include "server/routes.hpp"

#include <trowel/net/room.hpp>

#include <memory>

namespace trowel::app {

/// Serves the page's files over HTTP, and the room over a WebSocket at `/room`, all on the thread that runs it.
class Server {
public:
    /// Starts to listen. Throws if the host is not a loopback address, or the port cannot be had.
    Server(const std::string& host, std::uint16_t port, Folders folders);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    [[nodiscard]] std::string url() const;

    /// A store that saves to `store` on a thread of its own, so that the room goes on while the disk works.
    [[nodiscard]] std::unique_ptr<Store> in_background(Store& store);

    /// Returns on SIGINT or SIGTERM, once the save in progress has ended.
    void run(Room& room);

private:
    class Listener;

    std::unique_ptr<Listener> listener_;
};

}  // namespace trowel::app
