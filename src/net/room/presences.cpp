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

void Presences::note(ClientId client, const wire::Glance& glance) {
    Entry& entry = entries_.at(client);
    const auto& [point, motion, is_refused, handful] = glance.stance;
    const bool has_moved = point != entry.stance.point || motion != entry.stance.motion;
    if (has_moved || is_refused != entry.stance.is_refused || entry.revision.pose == 0) {
        entry.stance = {point, motion, is_refused};
        ++entry.revision.pose;
    }
    if (handful) {
        entry.handful.assign(handful->begin(), handful->end());
        ++entry.revision.handful;
    }
    entry.focus = glance.focus;
}

std::optional<Vec3> Presences::hand_of(ClientId client) const {
    const Entry& entry = entries_.at(client);
    return entry.handful.empty() ? std::nullopt : std::optional(entry.stance.point);
}

wire::Gathering Presences::news_for(ClientId client) {
    Entry& viewer = entries_.at(client);
    wire::Gathering news;
    if (std::exchange(viewer.told_roll, roll_) != roll_) {
        news.present = players_present();
    }
    const std::vector<ClientId> shown = nearest_to(client);
    for (const auto& told : viewer.told) {
        if (!std::ranges::binary_search(shown, told.first)) {
            news.gone.push_back(told.first);
        }
    }
    for (const ClientId other : news.gone) {
        viewer.told.erase(other);
    }
    for (const ClientId other : shown) {
        const Entry& entry = entries_.at(other);
        const Revision told = std::exchange(viewer.told[other], entry.revision);
        if (told != entry.revision) {
            news.sightings.push_back({other, entry.player, entry.stance});
        }
        if (told.handful != entry.revision.handful) {
            news.sightings.back().stance.handful = entry.handful;
        }
    }
    return news;
}

std::vector<ClientId> Presences::nearest_to(ClientId client) const {
    const Vec3& focus = entries_.at(client).focus;
    std::vector<std::pair<double, ClientId>> near;
    for (const auto& [other, entry] : entries_) {
        const double distance = glm::length((entry.stance.point - focus) * Vec3{1, 0, 1});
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
