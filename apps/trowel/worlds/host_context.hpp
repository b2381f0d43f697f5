#pragma once

#include "games.hpp"
#include "server/addresses.hpp"
#include "server/http.hpp"
#include "server/page_files.hpp"
#include "server/threads.hpp"
#include "worlds/host_options.hpp"

#include <trowel/store/detail/world_catalog.hpp>

#include <boost/asio/thread_pool.hpp>

namespace trowel::app {

/// What all of a process's worlds share. Any thread may use it.
struct HostContext {
    WorldCatalog& catalog;
    const GameFolder& game;
    HostOptions options;
    Folders folders;
    const Addresses& addresses;
    bool is_public;

    asio::io_context& loop;                       ///< For rooms and sockets.
    asio::thread_pool::executor_type disks;       ///< For commits, and whatever else a player waits for.
    asio::thread_pool::executor_type background;  ///< For the open worlds' imports, exports, histories and snapshots.
    asio::thread_pool::executor_type copying;     ///< For making worlds, and backing them up.
    mutable std::atomic<std::size_t> worlds_being_loaded = 0;

    [[nodiscard]] Addresses addresses_of(const std::string& world) const { return addresses.under(path_of(world)); }
    [[nodiscard]] static std::string path_of(const std::string& world) { return "w/" + world + "/"; }
    /// It may wait for a disk. Throws `HttpError` if the catalog fails.
    [[nodiscard]] bool is_host_key(const std::string& secret) const;
};

/// Logs why the catalog has failed, unless that has just been said, and gives what a client is told: the cause may name
/// machines or users of the host's.
[[nodiscard]] HttpError report_unavailable(const std::exception& failure);

[[nodiscard]] HttpError no_such_world();
/// Throws `HttpError` unless a world may have that name.
void check_world_name(const std::string& name);

}  // namespace trowel::app
