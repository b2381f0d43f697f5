#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace trowel {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Names one connection to a room.
enum class ClientId : std::uint64_t { none = 0 };

/// The room's end of one client's connection. Messages arrive whole and in order, and no call re-enters the room.
class Link {
public:
    virtual ~Link() = default;

    virtual void send(ByteView message) = 0;
    /// Closes the connection once all that was sent has gone. The room has already forgotten the client. The cause is
    /// for a log.
    virtual void close(std::string_view cause) = 0;
    /// How many sent bytes are still queued. While there are many, the room delays every message that can wait.
    [[nodiscard]] virtual std::size_t backlog() const { return 0; }
};

}  // namespace trowel
