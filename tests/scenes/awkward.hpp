#pragma once

#include "scenes/random.hpp"

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>

// Builds that are legal, and as hard on a room as a player could make them.
namespace trowel::scenes {

enum class Layout : std::uint8_t {
    one_spot,  ///< All the same, at one place.
    heap,      ///< Of every shape, each overlapping most of the others.
    huge,      ///< Hundreds of units across, and overlapping.
    thin,      ///< Sheets a hundredth thick, one on another.
    turned,    ///< Long planks side by side, at 45 degrees, so that all their bounds overlap.
    sticks,    ///< Long rods turned every way, so that their bounds overlap and they mostly do not.
    tower,     ///< Storeys with room to walk between them, each cut into strips.
    shelves,   ///< Small platforms at random heights, close together.
};
inline constexpr int layout_count = 8;

[[nodiscard]] std::string_view name_of(Layout layout);

/// They stand on or over `base`. With one seed, a larger count adds to a smaller.
[[nodiscard]] std::vector<Solid> awkward_build(Layout layout, std::size_t count, const Vec3& base, std::uint64_t seed);

/// Any member may edit them.
[[nodiscard]] std::vector<Part> parts_of(std::span<const Solid> solids, bool anchored = true);

/// A world, and what one member then asks of it. Everything in it grows with `size`.
struct AwkwardSession {
    std::string description;
    Game game;
    std::vector<Command> set_up;   ///< The game's, one of which has the member join as player 1.
    std::vector<Vec3> characters;  ///< Other players' feet.
    /// The first makes objects. The others edit those, and then half of the ones that were there.
    std::vector<Command> commands;
};

[[nodiscard]] AwkwardSession awkward_session(std::uint64_t seed, std::size_t size);

}  // namespace trowel::scenes
