#pragma once

#include <trowel/world/obstacles.hpp>

#include <map>

namespace trowel {

/// A game's own solids, such as rocks or a cart. Builders aim at them. They block pieces, and parts that may not
/// overlap.
///
/// They come in sets, each under a key of the game's choosing. Replacing a set takes time for each of its solids, and a
/// query takes time for each set, so put all that stands still in one set.
class Scenery final : public Obstacles {
public:
    Scenery() = default;
    /// Starts with one set of solids, under the key 0.
    explicit Scenery(std::vector<Solid> solids) { set(0, std::move(solids)); }

    /// Replaces a set, or with no solids removes it. Throws `std::invalid_argument` if a solid is past the limits of a
    /// part.
    void set(std::uint64_t key, std::vector<Solid> solids);

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                               double max_distance) const override;
    [[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction) const override;
    void add_surfaces(const Bounds& bounds, Surfaces& surfaces) const override;

private:
    std::map<std::uint64_t, Cluster> sets_;
};

}  // namespace trowel
