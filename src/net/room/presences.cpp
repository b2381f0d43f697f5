#include "net/room/presences.hpp"

#include "net/room/nearest.hpp"
#include "world/id_lists.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace trowel {

void Presences::add(ClientId client, PlayerId player, const Vec3& focus) {
    const auto place = static_cast<std::ptrdiff_t>(index_of(client));
    clients_.insert(clients_.begin() + place, client);
    entries_.insert(entries_.begin() + place, Entry{player, focus});
    points_.insert(points_.begin() + place, Vec3{unlimited});
    present_.clear();
    ++roll_;
}

void Presences::remove(ClientId client) {
    if (std::ranges::binary_search(clients_, client)) {
        const auto place = static_cast<std::ptrdiff_t>(index_of(client));
        clients_.erase(clients_.begin() + place);
        entries_.erase(entries_.begin() + place);
        points_.erase(points_.begin() + place);
        present_.clear();
        ++roll_;
    }
}

void Presences::note(ClientId client, const wire::FocusUpdate& focus_update) {
    const std::size_t index = index_of(client);
    Entry& entry = entries_.at(index);
    const auto& [point, motion, is_refused, carried] = focus_update.delta;
    const bool has_moved = point != entry.delta.point || motion != entry.delta.motion;
    if (has_moved || is_refused != entry.delta.is_refused || entry.revision.pose == 0) {
        entry.delta = {point, motion, is_refused};
        ++entry.revision.pose;
        points_[index] = point;
    }
    if (carried) {
        entry.carried.assign(carried->begin(), carried->end());
        ++entry.revision.carried;
    }
    entry.focus = focus_update.focus;
}

std::optional<Vec3> Presences::hand_of(ClientId client) const {
    const Entry& entry = entries_.at(index_of(client));
    return entry.carried.empty() ? std::nullopt : std::optional(entry.delta.point);
}

wire::PresenceUpdate Presences::changes_for(ClientId client) {
    const std::size_t own = index_of(client);
    Entry& viewer = entries_.at(own);
    wire::PresenceUpdate summary;
    if (std::exchange(viewer.told_roll, roll_) != roll_) {
        summary.present = players_present();
    }
    const std::vector<Told> before = std::exchange(viewer.told, {});
    viewer.told.reserve(before.size());
    summary.nearby.reserve(before.size());
    auto earlier = before.begin();
    for (const std::size_t index : nearest_others(points_, own, viewer.focus, radius_)) {
        const ClientId other = clients_[index];
        for (; earlier != before.end() && earlier->client < other; ++earlier) {
            summary.gone.push_back(earlier->client);
        }
        const Revision told = earlier != before.end() && earlier->client == other ? (earlier++)->revision : Revision();
        const Entry& entry = entries_[index];
        viewer.told.push_back({other, entry.revision});
        if (told != entry.revision) {
            summary.nearby.push_back({other, entry.player, entry.delta});
        }
        if (told.carried != entry.revision.carried) {
            summary.nearby.back().delta.carried = entry.carried;
        }
    }
    std::ranges::transform(earlier, before.end(), std::back_inserter(summary.gone), &Told::client);
    return summary;
}

std::size_t Presences::index_of(ClientId client) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(clients_, client) - clients_.begin());
}

const std::vector<PlayerId>& Presences::players_present() {
    if (present_.empty()) {
        std::ranges::transform(entries_, std::back_inserter(present_), &Entry::player);
        sort_and_drop_repeats(present_);
    }
    return present_;
}

}  // namespace trowel
