#pragma once

#include "net/protocol/messages.hpp"

namespace trowel {

/// Tells a room where a page's attention is, and keeps what the room tells of everybody else's.
class PresenceSync {
public:
    /// Whatever a room would not take is left out, or kept as it last was.
    void attend(Attention attention);
    /// For a new connection, which has been told nothing else.
    [[nodiscard]] wire::Enter enter(PageId page);
    /// Sends what the room has not been told.
    void send_changes(ReplicaHost& host);

    /// False if it makes no sense.
    [[nodiscard]] bool hear(const wire::PresenceUpdate& presence_update);
    void forget_roster() { roster_ = {}; }
    [[nodiscard]] const Roster& roster() const { return roster_; }

private:
    std::optional<Attention> attention_;
    std::vector<ObjectId> told_kept_;
    GroupId told_kept_group_ = GroupId::none;
    std::optional<Vec3> told_focus_;
    Presence told_presence_;
    bool told_wants_sketch_ = false;
    Roster roster_;
};

}  // namespace trowel
