#pragma once

#include "net/protocol/messages.hpp"

namespace trowel {

/// Where each page's player is working and what they hold, and what each page has been told of that.
class Presences {
public:
    explicit Presences(double interest_radius) : radius_(interest_radius) {}

    void add(ClientId client, PlayerId player, const Vec3& focus);
    void remove(ClientId client);
    /// The carried objects have been checked.
    void note(ClientId client, const wire::FocusUpdate& focus_update);
    /// Where it is, if the client holds anything.
    [[nodiscard]] std::optional<Vec3> hand_of(ClientId client) const;

    /// What has changed since the last call for this client. It is valid until any other call.
    [[nodiscard]] wire::PresenceUpdate changes_for(ClientId client);

private:
    /// How often each part of a presence has changed.
    struct Revision {
        std::uint64_t pose = 0;
        std::uint64_t carried = 0;

        bool operator==(const Revision&) const = default;
    };

    struct Told {
        ClientId client;
        Revision revision;
    };

    struct Entry {
        PlayerId player;
        Vec3 focus;
        wire::PresenceDelta delta{};
        Bytes carried{};
        Revision revision{};
        std::vector<Told> told{};  ///< In ascending order.
        std::uint64_t told_roll = 0;
    };

    /// Where the client's entry is, or would go.
    [[nodiscard]] std::size_t index_of(ClientId client) const;
    [[nodiscard]] const std::vector<PlayerId>& players_present();

    double radius_;
    // In ascending order of client.
    std::vector<ClientId> clients_;
    std::vector<Entry> entries_;
    std::vector<Vec3> points_;       ///< Out of all sight until the client has said where it works.
    std::vector<PlayerId> present_;  ///< Empty if it has to be listed again.
    std::uint64_t roll_ = 0;         ///< Differs whenever somebody has come or gone.
};

}  // namespace trowel
