#pragma once

#include <trowel/world/world.hpp>

#include <string>

namespace trowel {

/// A game's definition. The room sends it to each page, so that both judge alike.
struct Game {
    std::string name = "Sandbox";
    double ground_height = 0;
    double character_height = 1.6;  ///< Above zero.
    double character_radius = 0.3;  ///< Likewise.
    std::uint32_t max_objects = 1'000'000;

    /// Gives a world the game's ground.
    void prepare(World& world) const;
};

/// All that a command is judged by, besides the world itself.
struct Rules {
    Game game{};
    /// A held world lasts, and has an owner and members. Otherwise this is a match, where roles count for nothing.
    bool held = false;
};

}  // namespace trowel
