#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace trowel::app {

/// What `serve --worlds` takes, beyond what `serve` does.
struct HostOptions {
    std::size_t max_open_worlds = 1000;
    std::optional<std::uint64_t> max_memory_mib;
    std::uint32_t idle_seconds = 60;
    std::size_t max_player_worlds = 0;
    std::optional<std::string> advertised_url;
};

}  // namespace trowel::app
