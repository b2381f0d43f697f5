#pragma once

#include <trowel/nav/navmesh.hpp>

#include <functional>

namespace trowel::app {

/// What goes on in a room by itself, as far as this program was built with it.
struct Life {
    /// A script has no use for villagers.
    enum class Audience : std::uint8_t { script, pages };

    Life(const Game& game, Audience audience);

    std::vector<std::shared_ptr<Activity>> activities;
    /// Empty in a build without paths.
    std::function<std::optional<Path>(const World& world, const Vec3& from, const Vec3& to)> find_path;
};

}  // namespace trowel::app
