#pragma once

#include <trowel/world/obstacles.hpp>

#include <trowel.h>

namespace trowel::c {

/// Answers the core's questions about clusters by an engine's queries about single solids.
///
/// An engine counts what merely touches as a hit, and the core does not. So each solid is shrunk by a skin before the
/// engine sees it, and the distance that comes back is corrected for that.
class EngineObstacles final : public Obstacles {
public:
    /// Throws `std::invalid_argument` if the callbacks or the skin will not do.
    explicit EngineObstacles(const trowel_obstacles& callbacks);

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                               double max_distance) const override;
    [[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction) const override;

private:
    [[nodiscard]] Solid shrunk(const Solid& solid) const;
    [[nodiscard]] bool overlaps(const Solid& solid) const;
    [[nodiscard]] bool is_clear(const Cluster& mover, const Vec3& from, const Vec3& to) const;
    [[nodiscard]] std::optional<Contact> sweep(const Solid& solid, const Vec3& direction, double max_distance) const;
    [[nodiscard]] double distance_to_leave(const Solid& solid, const Vec3& direction) const;

    trowel_obstacles callbacks_;
};

}  // namespace trowel::c
