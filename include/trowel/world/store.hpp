#pragma once

#include <trowel/world/changes.hpp>

#include <functional>
#include <span>

namespace trowel {

/// Where a room keeps its world.
class Store {
public:
    /// Takes nothing if the save is durable, and otherwise the cause of its failure.
    using Done = std::function<void(const std::optional<std::string>& failure)>;

    virtual ~Store() = default;

    /// Saves the whole batch or none of it, then calls `done` on the room's thread, before returning or later.
    /// The batch stays valid until then, and no second save starts.
    virtual void save(std::span<const Changes> batch, Done done) = 0;
};

}  // namespace trowel
