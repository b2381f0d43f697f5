#pragma once

#include <trowel/rules/activity.hpp>
#include <trowel/rules/game.hpp>

namespace trowel {

/// The corners of a path, as positions of a character's feet.
using Path = std::vector<Vec3>;

/// Finds paths for the game's character, on Recast and Detour. It bakes a square tile when a path first needs it, and
/// again when something there has changed. It is for one world, and goes in `RoomOptions::activities`.
class Navmesh final : public Activity {
public:
    static constexpr std::size_t tiles_a_tick = 2;

    struct Load {
        std::size_t tiles = 0;
        std::size_t queued = 0;
        std::uint64_t bakes = 0;  ///< How many tiles have been baked since the navmesh was made.
    };

    struct Search {
        /// False if tiles had to be queued, or searches have been costly; ask again after some ticks.
        bool is_ready = false;
        std::optional<Path> path{};
    };

    /// Throws `std::invalid_argument` if the game has a flaw.
    explicit Navmesh(const Game& game);
    ~Navmesh() override;
    Navmesh(const Navmesh&) = delete;
    Navmesh& operator=(const Navmesh&) = delete;

    /// Finds a path, or nothing if none reaches `to`. It first bakes any tile that it needs, so the path is up to date.
    [[nodiscard]] std::optional<Path> path(const World& world, const Vec3& from, const Vec3& to);
    /// Finds a path without waiting. It bakes nothing, and makes do with a tile that is queued to bake again.
    [[nodiscard]] Search search(const World& world, const Vec3& from, const Vec3& to);

    void notice(const World& world, const Changes& changes) override;
    /// Bakes `tiles_a_tick` of the queued tiles, or a share of one crowded tile.
    [[nodiscard]] std::optional<Command> step(const World& world) override;
    [[nodiscard]] std::vector<Triangle> sketch(const Vec3& focus) override;

    [[nodiscard]] double tile_size() const;
    [[nodiscard]] Load load() const;
    /// A counter that grows whenever a tile has been baked again. Paths found earlier may then be wrong.
    [[nodiscard]] std::uint64_t revision() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace trowel
