#pragma once

#include "net/room/client_stream.hpp"
#include "net/room/motion_snapshotter.hpp"
#include "net/room/presences.hpp"
#include "net/room/request_log.hpp"

namespace trowel {

/// One connection.
struct Connection {
    Connection(ClientId client_id, Link& its_link, PlayerId its_player, const World& world, double interest_radius)
        : id(client_id), link(its_link), player(its_player), stream(world, its_player, interest_radius) {}

    ClientId id;
    Link& link;
    PlayerId player;
    ClientStream stream;
    MotionSnapshotter snapshotter;

    std::optional<double> connected_at;
    bool has_greeted = false;
    std::shared_ptr<RequestLog> page;  ///< Once it has entered.
    bool is_welcomed = false;

    // What it is owed, and what it was last told.
    std::vector<wire::Receipt> receipts;
    OwnEdits edited;
    std::uint64_t summaries_read = 0;
    wire::ClientStats told;
    double updated_at = 0;
    double presences_sent_at = 0;
};

/// A room's connections.
class Connections {
public:
    explicit Connections(double interest_radius) : presences(interest_radius), interest_radius_(interest_radius) {}

    Presences presences;

    [[nodiscard]] ClientId add(Link& link, PlayerId player, const World& world);
    /// Null if it is unknown.
    [[nodiscard]] Connection* find(ClientId id);
    /// In the order in which they came.
    [[nodiscard]] std::map<ClientId, Connection>& all() { return clients_; }
    [[nodiscard]] std::vector<ClientId> ids() const;
    [[nodiscard]] std::set<PlayerId> players() const;
    [[nodiscard]] std::size_t count_entered_as(PlayerId player) const;

    void forget(ClientId id);
    /// Its page will connect again.
    void hang_up(ClientId id, std::string_view cause);
    /// Its page is told why, and stays away.
    void dismiss(ClientId id, const std::string& reason);

private:
    double interest_radius_;
    std::map<ClientId, Connection> clients_;
    std::uint64_t last_id_ = 0;
};

}  // namespace trowel
