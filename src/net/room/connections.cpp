#include "net/room/connections.hpp"

namespace trowel {

ClientId Connections::add(Link& link, PlayerId player) {
    const ClientId id{++last_id_};
    clients_.try_emplace(id, id, link, player, rules_, world_);
    return id;
}

Connection* Connections::find(ClientId id) {
    const auto found = clients_.find(id);
    return found == clients_.end() ? nullptr : &found->second;
}

std::vector<ClientId> Connections::ids() const {
    std::vector<ClientId> all_ids(clients_.size());
    std::ranges::transform(clients_, all_ids.begin(), [](const auto& entry) { return entry.first; });
    return all_ids;
}

std::set<PlayerId> Connections::players() const {
    std::set<PlayerId> all_players;
    for (const auto& [id, client] : clients_) {
        all_players.insert(client.player);
    }
    return all_players;
}

std::size_t Connections::count_entered_as(PlayerId player) const {
    const auto is_theirs = [&](const auto& entry) { return entry.second.player == player && entry.second.page; };
    return static_cast<std::size_t>(std::ranges::count_if(clients_, is_theirs));
}

void Connections::restart_all() {
    for (const ClientId id : ids()) {
        const Connection& old = clients_.at(id);
        Link& link = old.link;
        const PlayerId player = old.player;
        const bool has_greeted = old.has_greeted;
        const bool is_restarting = has_greeted || old.is_restarting;
        forget(id);
        clients_.try_emplace(id, id, link, player, rules_, world_).first->second.is_restarting = is_restarting;
        if (has_greeted) {
            link.send(wire::encode(wire::Restart()));
        }
    }
    presences = Presences(rules_.game.network.interest_radius);
}

void Connections::forget(ClientId id) {
    if (const Connection* client = find(id); client != nullptr && client->page) {
        client->page->client = ClientId::none;
    }
    presences.remove(id);
    clients_.erase(id);
}

void Connections::hang_up(ClientId id, std::string_view cause) {
    if (Connection* client = find(id)) {
        Link& link = client->link;
        forget(id);
        link.close(cause);
    }
}

void Connections::dismiss(ClientId id, const std::string& reason) {
    if (Connection* client = find(id)) {
        client->link.send(wire::encode(wire::Disconnect{reason}));
        hang_up(id, reason);
    }
}

}  // namespace trowel
