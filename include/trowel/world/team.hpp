#pragma once

#include <trowel/world/ids.hpp>
#include <trowel/world/part.hpp>

#include <string>

namespace trowel {

/// A side that a game declares. Teammates count as one another's guests and trusted builders.
struct Team {
    std::string name{};
    Color color = Color::from_rgb(0x8A8F98);
};

/// The id of the team of that name. It is saved in world files, and is never `none`.
[[nodiscard]] constexpr TeamId team_id(std::string_view name) {
    // FNV-1a.
    std::uint32_t hash = 2'166'136'261U;
    for (const char byte : name) {
        hash = (hash ^ static_cast<std::uint8_t>(byte)) * 16'777'619U;
    }
    return TeamId{std::max(hash, 1U)};
}

}  // namespace trowel
