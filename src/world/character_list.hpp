#pragma once

#include <trowel/geometry/math.hpp>
#include <trowel/world/ids.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace trowel {

/// A world's characters side by side, for the passes over them all that each placement and each page's update makes.
struct CharacterList {
    std::vector<PlayerId> players;  ///< In ascending order.
    std::vector<Vec3> feet;

    /// The number of characters, if the player has none.
    [[nodiscard]] std::size_t index_of(PlayerId player) const {
        const auto found = std::ranges::lower_bound(players, player);
        return found != players.end() && *found == player ? static_cast<std::size_t>(found - players.begin())
                                                          : players.size();
    }

    void set(PlayerId player, const std::optional<Vec3>& its_feet) {
        const auto place = std::ranges::lower_bound(players, player);
        const auto place_of_feet = feet.begin() + (place - players.begin());
        const bool is_listed = place != players.end() && *place == player;
        if (is_listed && its_feet) {
            *place_of_feet = *its_feet;
        } else if (its_feet) {
            players.insert(place, player);
            feet.insert(place_of_feet, *its_feet);
        } else if (is_listed) {
            players.erase(place);
            feet.erase(place_of_feet);
        }
    }
};

}  // namespace trowel
