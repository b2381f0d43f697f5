#include "net/room/presences.hpp"

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

/// More would be a crowd that nobody could follow, and the traffic grows as the square.
constexpr std::size_t most_shown = 32;

}  // namespace

void Presences::add(ClientId client, PlayerId player, const Vec3& focus) {
    entries_.emplace(client, Entry{player, focus});
    ++roll_;
}

void Presences::remove(ClientId client) {
    roll_ += entries_.erase(client);
}

void Presences::note(ClientId client, const wire::FocusUpdate& focus_update) {
    Entry& entry = entries_.at(client);
    const auto& [point, motion, is_refused, carried] = focus_update.delta;
    const bool has_moved = point != entry.delta.point || motion != entry.delta.motion;
    if (has_moved || is_refused != entry.delta.is_refused || entry.revision.pose == 0) {
        entry.delta = {point, motion, is_refused};
        ++entry.revision.pose;
    }
    if (carried) {
        entry.carried.assign(carried->begin(), carried->end());
        ++entry.revision.carried;
    }
    entry.focus = focus_update.focus;
}

std::optional<Vec3> Presences::hand_of(ClientId client) const {
    const Entry& entry = entries_.at(client);
    return entry.carried.empty() ? std::nullopt : std::optional(entry.delta.point);
}

wire::PresenceUpdate Presences::changes_for(ClientId client) {
    Entry& viewer = entries_.at(client);
    wire::PresenceUpdate summary;
    if (std::exchange(viewer.told_roll, roll_) != roll_) {
        summary.present = players_present();
    }
    const std::vector<ClientId> shown = nearest_to(client);
    for (const auto& told : viewer.told) {
        if (!std::ranges::binary_search(shown, told.first)) {
            summary.gone.push_back(told.first);
        }
    }
    for (const ClientId other : summary.gone) {
        viewer.told.erase(other);
    }
    for (const ClientId other : shown) {
        const Entry& entry = entries_.at(other);
        const Revision told = std::exchange(viewer.told[other], entry.revision);
        if (told != entry.revision) {
            summary.nearby.push_back({other, entry.player, entry.delta});
        }
        if (told.carried != entry.revision.carried) {
            summary.nearby.back().delta.carried = entry.carried;
        }
    }
    return summary;
}

std::vector<ClientId> Presences::nearest_to(ClientId client) const {
    const Vec3& focus = entries_.at(client).focus;
    std::vector<std::pair<double, ClientId>> near;
    for (const auto& [other, entry] : entries_) {
        const double distance = glm::length((entry.delta.point - focus) * Vec3{1, 0, 1});
        if (other != client && entry.revision.pose > 0 && distance <= radius_) {
            near.emplace_back(distance, other);
        }
    }
    if (near.size() > most_shown) {
        std::ranges::nth_element(near, near.begin() + most_shown);
        near.resize(most_shown);
    }
    std::vector<ClientId> clients(near.size());
    std::ranges::transform(near, clients.begin(), &std::pair<double, ClientId>::second);
    std::ranges::sort(clients);
    return clients;
}

std::vector<PlayerId> Presences::players_present() const {
    std::vector<PlayerId> players;
    players.reserve(entries_.size());
    for (const auto& entry : entries_) {
        players.push_back(entry.second.player);
    }
    std::ranges::sort(players);
    players.erase(std::ranges::unique(players).begin(), players.end());
    return players;
}

}  // namespace trowel
