#pragma once

#include <trowel/world/obstacles.hpp>

namespace trowel {

/// An endless level plane, solid all the way down.
class FlatGround final : public Obstacles {
public:
    explicit FlatGround(double height = 0) : height_(height) {}

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                               double max_distance) const override;
    [[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction) const override;
    void add_surfaces(const Bounds& bounds, Surfaces& surfaces) const override;

private:
    [[nodiscard]] double clearance(const Cluster& mover, const Vec3& offset) const;

    double height_;
};

/// The ground's surface straight above or below the point; nothing where it has none.
[[nodiscard]] std::optional<Hit> ground_under(const Obstacles& ground, const Vec3& point);

}  // namespace trowel
