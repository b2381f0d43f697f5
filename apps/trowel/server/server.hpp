#pragma once

#include "access/secrets.hpp"
#include "game_watcher.hpp"
#include "server/addresses.hpp"
#include "server/page_files.hpp"

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

#include <memory>

namespace trowel::app {

struct ServerOptions {
    std::string host;
    std::uint16_t port = 0;
    std::optional<std::string> url;
    bool is_public = false;
    Folders folders;
    std::optional<GameWatcher> watcher{};
};

/// Serves a room and its page. The room and every connection are on the thread that runs it. The disk has a thread, and
/// dropped files are read on another.
class Server {
public:
    /// Starts to listen. Throws if the host or the port cannot be had.
    explicit Server(ServerOptions options);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    [[nodiscard]] const Addresses& addresses() const;

    /// For the room that is to be run, so that it saves to `store` and reads files on this server's threads.
    [[nodiscard]] RoomOptions room_options(Game game, WorldFile& store);

    /// Returns after SIGINT or SIGTERM, once every command that has arrived is saved and answered.
    void run(Room& room, KeyStore& keys, const std::filesystem::path& world_file);

private:
    class Impl;

    std::unique_ptr<Impl> impl_;
};

}  // namespace trowel::app
