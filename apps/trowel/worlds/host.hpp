#pragma once

#include "commands.hpp"
#include "games.hpp"
#include "server/addresses.hpp"

#include <trowel/store/detail/world_catalog.hpp>

namespace trowel::app {

/// Serves many worlds, which share its threads.
class Host {
public:
    /// Starts to listen, and then opens the catalog. Throws if either cannot be had.
    Host(const Arguments& arguments, const GameFolder& game);
    ~Host();
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    [[nodiscard]] const Addresses& addresses() const;
    /// With what was left to this machine filled in.
    [[nodiscard]] const HostOptions& options() const;

    /// Returns after SIGINT or SIGTERM, once every world has been saved and given up.
    void run();

private:
    class Impl;

    std::unique_ptr<Impl> impl_;
};

}  // namespace trowel::app
