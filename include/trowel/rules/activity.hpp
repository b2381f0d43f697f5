#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>

namespace trowel {

/// Something that goes on in a room's world by itself, such as physics. The room calls it only while the world is just
/// as it is saved.
class Activity {
public:
    virtual ~Activity() = default;

    /// Once, when a room takes it on, with the rules that the room judges by.
    virtual void attach(const Rules& /*rules*/) {}
    /// After each save, with what it changed.
    virtual void notice(const World& world, const Changes& changes) = 0;
    /// One tick. A command that it gives is the game's, and has been saved and noticed, or refused, by the next.
    [[nodiscard]] virtual std::optional<Command> step(const World& world) = 0;
    /// Adds what it has under way.
    virtual void show(MotionState& /*stir*/) const {}
    /// Its workings near a point, for a page that asks to see them.
    [[nodiscard]] virtual std::vector<Triangle> sketch(const Vec3& /*focus*/) { return {}; }
};

}  // namespace trowel
