#pragma once

#include <trowel/geometry/solid.hpp>

#include <memory>
#include <span>

namespace trowel::bench {

/// Blocks as Jolt's static bodies. Those of one size share a shape, and the broad phase is optimised.
class JoltWorld {
public:
    explicit JoltWorld(std::span<const Solid> blocks);
    ~JoltWorld();
    JoltWorld(const JoltWorld&) = delete;
    JoltWorld& operator=(const JoltWorld&) = delete;

    /// Makes the blocks one `StaticCompoundShape`.
    void grab(std::span<const Solid> blocks);

    /// Jolt at its best: the compound's box is cast through the broad phase, and each body found is cast backward
    /// against the compound, under a shrinking early-out fraction. Casting the compound itself is far slower.
    [[nodiscard]] double drop(const Vec3& offset, double max_distance) const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace trowel::bench
