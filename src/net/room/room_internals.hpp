#pragma once

#include <trowel/net/room.hpp>

namespace trowel {

/// What the library's other layers need of a room, and games are not promised.
struct RoomInternals {
    /// As `Room::submit`, and the history calls the command by `op`, which must last.
    static void submit(Room& room, const Actor& actor, Command command, std::string_view op, Room::Reply reply);
};

}  // namespace trowel
