#pragma once

#include "geometry/work_meter.hpp"

#include <trowel/world/walker.hpp>

#include <functional>

namespace trowel {

/// What one character can bump into during one tick, at a bounded cost.
///
/// Each question tests the objects in its way in the order of their ids, and counts only those. So neither the answer
/// nor the count depends on the shape of the world's trees, which differs between a page and its room. Once the meter
/// is exhausted everything is solid: a crowd of objects stops a character, and never lets one through a wall.
class CharacterObstacles final : public Obstacles {
public:
    CharacterObstacles(const World& world, Walker::Kind kind, WorkMeter& meter)
        : world_(world), kind_(kind), meter_(meter) {}

    /// The same, without the objects that the body overlaps.
    [[nodiscard]] CharacterObstacles without_overlapped(const Solid& body) const;
    [[nodiscard]] bool meets_truss(const Solid& probe) const;

    // Each mover is the character's body, which is one solid.
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                               double max_distance) const override;
    [[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction) const override;

private:
    struct Candidate {
        ObjectId id;
        Solid solid;
    };

    /// The solids that could reach into the bounds. Their exact tests have been counted. None if that exhausts the
    /// meter.
    [[nodiscard]] std::vector<Candidate> candidates_in(const Bounds& bounds) const;
    template <class Visit>
    void for_each_solid_in(const Bounds& bounds, Visit visit) const;
    [[nodiscard]] bool is_obstacle(const ObjectTable& table, std::uint32_t row) const;

    std::reference_wrapper<const World> world_;
    Walker::Kind kind_;
    std::reference_wrapper<WorkMeter> meter_;
    std::vector<ObjectId> ignored_;  ///< In ascending order.
};

}  // namespace trowel
