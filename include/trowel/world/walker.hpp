#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

/// Characters, loose parts and paths all go on in ticks.
inline constexpr int ticks_per_second = 60;
inline constexpr double tick_seconds = 1.0 / ticks_per_second;

/// A character is an upright cylinder, standing at its feet. Lengths are in the game's unit.
struct CharacterSettings {
    double height = 1.6;
    double radius = 0.3;
    double speed = 4.8;        ///< A second.
    double jump_height = 1;    ///< Of its feet.
    double step_height = 0.5;  ///< It walks up a ledge this high.
    double max_slope = 50;     ///< In degrees. It slides down what is steeper.

    /// How many times as tall as usual it is, and so about how many of the game's units make a metre.
    [[nodiscard]] double scale() const { return height / CharacterSettings().height; }
    [[nodiscard]] Solid body_at(const Vec3& feet) const;
};

/// What a character is told to do for one tick.
struct MoveInput {
    static constexpr double full_speed = 127;

    std::int8_t x = 0;  ///< With `z`, its way. One longer than `full_speed` is no faster.
    std::int8_t z = 0;
    bool jumps = false;

    /// Along the level part of `way`, at its length's share of full speed.
    [[nodiscard]] static MoveInput along(const Vec3& way, bool jumps = false);

    bool operator==(const MoveInput&) const = default;
};

enum class Footing : std::uint8_t { air, ground, truss };

/// All that one tick hands on to the next.
struct CharacterState {
    Vec3 feet{0};
    double rise = 0;  ///< Its upward speed.
    Footing footing = Footing::air;

    bool operator==(const CharacterState&) const = default;
};

/// Walks characters through a world, by the dragger's sweep, so nothing tunnels at any speed. They go through each
/// other, and through parts that do not collide. The work of a call is bounded: where hundreds of different objects lie
/// in one spot, that spot is solid.
class Walker {
public:
    /// A villager also goes through the pieces that do not block paths.
    enum class Kind : std::uint8_t { player, villager };

    /// `gravity` is in units a second, each second.
    Walker(const CharacterSettings& character_settings, double gravity, Kind kind = Kind::player);

    /// One tick on. A character that something has come to overlap first steps out of it, the shortest way that is
    /// open.
    [[nodiscard]] CharacterState step(const World& world, const CharacterState& state, const MoveInput& input) const;
    /// At the first free height from these feet up, or lower if there is something to stand on within a step of that.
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

/// The earlier name of `CharacterSettings`.
using Physique = CharacterSettings;

/// The earlier name of `MoveInput`.
using Stride = MoveInput;

/// The earlier name of `CharacterState`.
using Gait = CharacterState;

}  // namespace trowel
