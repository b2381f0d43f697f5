#pragma once

#include "net/room/page_log.hpp"

#include <trowel/net/room.hpp>

namespace trowel {

/// An answer that waits for its save. It is owed to a page, or else to a reply.
struct Owed {
    Answer answer{};
    PlayerId player = PlayerId::none;
    std::vector<Edit> edits{};  ///< Only if there is somebody to tell of events.
    Room::Reply reply{};
    std::shared_ptr<PageLog> page{};
    Sequence sequence = 0;
};

/// Commands that share a save, in order. Each has one entry in `owed`, and one in the commit's changes.
struct SharedSave {
    Commit commit{};
    std::vector<Owed> owed{};
};

}  // namespace trowel
