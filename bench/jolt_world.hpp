#pragma once

#include <trowel/geometry/solid.hpp>

#include <memory>
#include <span>

namespace trowel::bench {

/// Solids as Jolt's static bodies. Those that are alike share a shape, and the broad phase is optimised.
class JoltWorld {
public:
    explicit JoltWorld(std::span<const Solid> solids);
    ~JoltWorld();
    JoltWorld(const JoltWorld&) = delete;
    JoltWorld& operator=(const JoltWorld&) = delete;

    /// Makes the solids one `StaticCompoundShape`.
    void grab(std::span<const Solid> solids);

    /// Jolt at its best: the compound's box is cast through the broad phase, and each body found is cast backward
    /// against the compound, under a shrinking early-out fraction. Casting the compound itself is far slower.
    [[nodiscard]] double sweep(const Vec3& offset, const Vec3& direction, double max_distance) const;
    /// To the nearest surface, without locks; `max_distance` if there is none.
    [[nodiscard]] double cast_ray(const Ray& ray, double max_distance) const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace trowel::bench
