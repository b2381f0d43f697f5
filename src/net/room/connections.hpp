#pragma once

#include "net/room/client_stream.hpp"
#include "net/room/motion_snapshotter.hpp"
#include "net/room/presences.hpp"
#include "net/room/request_log.hpp"

namespace trowel {

/// One connection.
struct Connection {
    Connection(ClientId client_id, Link& its_link, PlayerId its_player, const Rules& rules, const World& world)
        : id(client_id), link(its_link), player(its_player), stream(rules, world, its_player) {}

    ClientId id;
    Link& link;
    PlayerId player;
    ClientStream stream;
    MotionSnapshotter snapshotter;

    std::optional<double> connected_at;
    bool has_greeted = false;
    bool is_restarting = false;        ///< Whether it has been sent `Restart`, and has yet to say `Hello` again.
    std::shared_ptr<RequestLog> page;  ///< Once it has entered.
    bool is_welcomed = false;

    // What it is owed, and what it was last told.
    std::vector<wire::Receipt> receipts;
    std::vector<std::string> messages;
    OwnEdits edited;
    std::uint64_t summaries_read = 0;
    wire::ClientStats told;
    double updated_at = 0;
    double presences_sent_at = 0;
    double presences_checked_at = -unlimited;
    double served_at = -unlimited;  ///< When it was last sent all that it was due, and not only answers.
    bool is_queued = false;
};

/// A room's connections.
class Connections {
public:
    Connections(const Rules& rules, const World& world)
        : presences(rules.game.network.interest_radius), rules_(rules), world_(world) {}

    Presences presences;

    [[nodiscard]] ClientId add(Link& link, PlayerId player);
    /// Null if it is unknown.
    [[nodiscard]] Connection* find(ClientId id);
    /// In the order in which they came.
    [[nodiscard]] std::map<ClientId, Connection>& all() { return clients_; }
    [[nodiscard]] std::vector<ClientId> ids() const;
    [[nodiscard]] std::set<PlayerId> players() const;
    [[nodiscard]] std::size_t count_entered_as(PlayerId player) const;

    /// Has every page start again on its present connection, as the room now has other rules.
    void restart_all();

    void forget(ClientId id);
    /// Its page will connect again.
    void hang_up(ClientId id, std::string_view cause);
    /// Its page is told why, and stays away.
    void dismiss(ClientId id, const std::string& reason);

private:
    const Rules& rules_;
    const World& world_;
    std::map<ClientId, Connection> clients_;
    std::uint64_t last_id_ = 0;
};

}  // namespace trowel
