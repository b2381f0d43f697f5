#pragma once

#include "history/log_rows.hpp"

#include <trowel/world/world.hpp>

#include <functional>

namespace trowel {

/// What there is to purge.
struct LogExtent {
    std::optional<Timestamp> oldest{};  ///< The latest time in the oldest block; nothing if there are no blocks.
    std::uint64_t bytes = 0;            ///< On disk, without the open block.
    GameLimits limits{};
};

/// A store's history, as a room reads it. Any thread may call it, even during a save.
class HistoryLog {
public:
    virtual ~HistoryLog() = default;

    [[nodiscard]] virtual Timestamp now() const = 0;
    /// As of the last commit.
    [[nodiscard]] virtual LogExtent extent() const = 0;
    /// Calls `visit` with the rows as of the last commit. Throws `std::runtime_error` if they cannot be read.
    virtual void read(const std::function<void(const LogRows&)>& visit) = 0;
    /// As `read`, with a copy of the world as of the same commit.
    virtual void read_with_world(const std::function<void(const LogRows&, World)>& visit) = 0;
};

}  // namespace trowel
