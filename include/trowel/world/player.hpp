#pragma once

#include <trowel/world/ids.hpp>

#include <string>

namespace trowel {

/// A player's standing in a persistent world. The numbers are saved in world files.
enum class Role : std::uint8_t { visitor = 0, member = 1, owner = 2 };
inline constexpr int role_count = 3;

struct Player {
    std::string name;
    Role role = Role::member;
    std::vector<PlayerId> trusted{};  ///< Who may edit this player's protected parts. In ascending order.
    bool is_removed = false;          ///< A removed player can do nothing, but what they built still bears their name.
    TeamId team = TeamId::none;

    [[nodiscard]] bool trusts(PlayerId other) const { return std::ranges::binary_search(trusted, other); }

    bool operator==(const Player&) const = default;
};

}  // namespace trowel
