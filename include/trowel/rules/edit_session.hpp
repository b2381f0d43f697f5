#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/refusal.hpp>
#include <trowel/world/world.hpp>

namespace trowel {

/// One player's way into a world, which is all that a tool needs. A `Replica` is one.
class EditSession {
public:
    virtual ~EditSession() = default;

    [[nodiscard]] virtual const World& world() const = 0;
    /// What `submit` would answer, changing nothing.
    [[nodiscard]] virtual std::optional<Refusal> check(const Command& command) const = 0;
    /// Unless it is refused, the command shows in `world()` at once.
    virtual std::optional<Refusal> submit(Command command) = 0;
};

}  // namespace trowel
