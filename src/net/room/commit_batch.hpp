#pragma once

#include "net/room/request_log.hpp"

#include <trowel/net/room.hpp>

namespace trowel {

/// An answer that waits for its save. It is owed to a page, or else to a reply.
struct PendingReply {
    Answer answer{};
    std::vector<Edit> edits{};  ///< Only if there is somebody to tell of events.
    std::vector<Tell> messages{};
    Room::Reply reply{};
    std::shared_ptr<RequestLog> page{};
    Sequence sequence = 0;
    bool ends_task = false;  ///< Whether it is only the reply to a task, and so answers no command.
    EntryNumber entry = 0;
    bool ends_entry = true;  ///< False if a later command of the commit has the same entry.
};

/// Commands that share a save, in order. Each has one entry in `replies`, and one in the commit's changes.
struct CommitBatch {
    Commit commit{};
    std::vector<PendingReply> replies{};
};

}  // namespace trowel
