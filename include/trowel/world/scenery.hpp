#pragma once

#include <trowel/world/obstacles.hpp>

namespace trowel {

/// Solids that stand for good: rocks, a bridge, a building of the game's.
class Scenery final : public Obstacles {
public:
    /// There is at least one.
    explicit Scenery(std::vector<Solid> solids) : solids_(std::move(solids)) {}

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                               double max_distance) const override;
    [[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction) const override;
    void add_surfaces(const Bounds& bounds, Surfaces& surfaces) const override;

private:
    Cluster solids_;
};

}  // namespace trowel
