#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>

namespace trowel {

/// Something that goes on in a room's world by itself, such as physics. The room calls it only while the world is just
/// as it is saved.
class Activity {
public:
    virtual ~Activity() = default;

    /// Called once, when a room takes the activity on, with the rules that the room judges by.
    virtual void attach(const Rules& /*rules*/) {}
    /// Called after each save, with what the save changed.
    virtual void notice(const World& world, const Changes& changes) = 0;
    /// Runs one tick. A command that it returns is the game's, and is saved and noticed, or refused, by the next tick.
    [[nodiscard]] virtual std::optional<Command> step(const World& world) = 0;
    /// Adds whatever the activity is moving to the motion state.
    virtual void show(MotionState& /*state*/) const {}
    /// The activity's debug triangles near a point, for a client that asks to see them.
    [[nodiscard]] virtual std::vector<Triangle> sketch(const Vec3& /*focus*/) { return {}; }
};

}  // namespace trowel
