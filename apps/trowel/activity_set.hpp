#pragma once

#include <trowel/nav/navmesh.hpp>

#include <functional>

namespace trowel::app {

/// What goes on in a room by itself, as far as this program was built with it.
struct ActivitySet {
    /// A script has no use for villagers.
    enum class Audience : std::uint8_t { script, pages };
    /// Whether physics may start threads of its own.
    enum class Cores : std::uint8_t { all, one };

    /// Nothing goes on.
    ActivitySet() = default;
    ActivitySet(const Game& game, Audience audience, Cores cores = Cores::all);

    /// As `ScriptHost::find_path` answers.
    [[nodiscard]] Result<Path> path(const World& world, const Vec3& from, const Vec3& to) const;

    std::vector<std::shared_ptr<Activity>> all;
    /// Of loose parts that have yet to be woken.
    std::function<std::size_t()> count_waiting = [] { return std::size_t{0}; };
    /// Empty in a build without paths.
    std::function<std::optional<Path>(const World& world, const Vec3& from, const Vec3& to)> find_path;
};

}  // namespace trowel::app
