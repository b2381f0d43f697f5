#pragma once

#include "net/room/command_queue.hpp"
#include "net/room/replicator.hpp"

namespace trowel {

/// Acts on what pages send, and trusts none of it.
struct MessageHandler {
    const World& world;
    const Rules& rules;
    Connections& clients;
    RequestLogs& logs;
    RateLimits& limits;
    CommandQueue& commands;
    Replicator& replicator;
    Characters& characters;
    const double& now;

    /// True if there may now be a command to carry out, or a page to welcome.
    [[nodiscard]] bool receive(Connection& client, ByteView message);
    [[nodiscard]] std::size_t longest_message_from(const Connection& client) const;
    /// Hangs up on those that have connected and not entered.
    void drop_silent_clients();

private:
    /// Each answers why its client is to be dismissed, if it is.
    using Fault = std::optional<std::string>;

    [[nodiscard]] static Fault take(Connection& client, const wire::Hello& hello);
    [[nodiscard]] Fault take(Connection& client, wire::Enter& enter);
    [[nodiscard]] Fault take(Connection& client, const wire::Request& request);
    [[nodiscard]] static Fault take(Connection& client, wire::Keep& keep);
    [[nodiscard]] Fault take(Connection& client, wire::FocusUpdate& focus_update);
    [[nodiscard]] Fault take(Connection& client, const wire::Walk& walk);
    [[nodiscard]] Fault take(Connection& client, const wire::Appear& appear);
    [[nodiscard]] static Fault take(Connection& client, const wire::FetchBlueprint& fetch);
};

}  // namespace trowel
