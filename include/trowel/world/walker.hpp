#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

/// The tick rate at which characters, loose parts and paths are simulated.
inline constexpr int ticks_per_second = 60;
inline constexpr double tick_seconds = 1.0 / ticks_per_second;

/// A character is an upright cylinder, standing at its feet. Lengths are in the game's unit.
struct CharacterSettings {
    double height = 1.6;
    double radius = 0.3;
    double speed = 4.8;        ///< The walking speed, in units a second.
    double jump_height = 1;    ///< How high a jump lifts the feet.
    double step_height = 0.5;  ///< The highest ledge that a character walks up.
    double max_slope = 50;     ///< In degrees. A character slides down any steeper slope.

    /// The character's height over the default height, and so about how many of the game's units make a metre.
    [[nodiscard]] double scale() const { return height / CharacterSettings().height; }
    [[nodiscard]] Solid body_at(const Vec3& feet) const;
};

/// A character's input for one tick.
struct MoveInput {
    static constexpr double full_speed = 127;

    std::int8_t x = 0;  ///< With `z`, the direction to walk in. A vector longer than `full_speed` is no faster.
    std::int8_t z = 0;
    bool jumps = false;

    /// The input that walks along the horizontal part of `way`, whose length is the share of full speed.
    [[nodiscard]] static MoveInput along(const Vec3& way, bool jumps = false);

    bool operator==(const MoveInput&) const = default;
};

enum class Footing : std::uint8_t { air, ground, truss };

/// All of a character's state that carries over from one tick to the next.
struct CharacterState {
    Vec3 feet{0};
    double rise = 0;  ///< The character's upward speed.
    Footing footing = Footing::air;

    bool operator==(const CharacterState&) const = default;
};

/// Walks characters through a world, by the dragger's sweep, so nothing tunnels at any speed. They go through each
/// other, and through parts that do not collide. The work of a call is bounded: where hundreds of different objects lie
/// in one spot, that spot is solid.
class Walker {
public:
    /// Who is walking. Unlike a player, a villager also goes through the pieces that do not block paths.
    enum class Kind : std::uint8_t { player, villager };

    /// `gravity` is in units a second, each second.
    Walker(const CharacterSettings& character_settings, double gravity, Kind kind = Kind::player);

    /// Advances a character one tick. One that something now overlaps first steps out by the shortest open way.
    [[nodiscard]] CharacterState step(const World& world, const CharacterState& state, const MoveInput& input) const;
    /// Stands a character at the first free height from these feet up, or lower if there is a surface within a step.
    [[nodiscard]] CharacterState stand_at(const World& world, const Vec3& feet) const;

private:
    friend struct MeteredWalker;
    class MoveSolver;

    CharacterSettings character_settings_;
    double gravity_;
    Kind kind_;
    double least_upright_;  ///< The upward part of the normal of the steepest slope.
    Cluster body_;
};

/// An alias of `CharacterSettings`.
using Physique = CharacterSettings;

/// An alias of `MoveInput`.
using Stride = MoveInput;

/// An alias of `CharacterState`.
using Gait = CharacterState;

}  // namespace trowel
