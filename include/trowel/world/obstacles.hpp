#pragma once

#include <trowel/geometry/cluster.hpp>
#include <trowel/geometry/contact.hpp>
#include <trowel/world/ids.hpp>

#include <array>
#include <optional>

namespace trowel {

/// Where a ray met something.
struct Hit {
    double distance = 0;
    Vec3 point{0};
    Vec3 normal = up;                  ///< The surface's outward normal, of unit length.
    ObjectId object = ObjectId::none;  ///< The object that was hit; none for the ground and scenery.
    /// The solid that was hit, in whose frame a ghost snaps. Without it, a ghost snaps from the world's origin.
    std::optional<Solid> solid{};
};

/// A triangle's corners, anticlockwise as seen from outside.
using Triangle = std::array<Vec3, 3>;

/// Obstacles in the form that physics and navmesh libraries take.
struct Surfaces {
    std::vector<Solid> solids{};
    std::vector<Triangle> triangles{};
    std::optional<double> plane{};  ///< The height of endless level ground.
};

/// Whatever can be aimed at and bumped into. A game implements this to add its own scenery to a world.
/// Every direction is of unit length, and `offset` is how far the cluster has already moved.
class Obstacles {
public:
    virtual ~Obstacles() = default;

    /// The nearest surface that the ray enters.
    [[nodiscard]] virtual std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const = 0;

    /// The cluster's first contact on its way. What it would only slide past or move away from is no contact.
    [[nodiscard]] virtual std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                                       double max_distance) const = 0;

    /// How far the cluster must travel to come out of any one thing that it overlaps, which may be `unlimited`;
    /// nothing if it overlaps nothing.
    [[nodiscard]] virtual std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                                  const Vec3& direction) const = 0;

    /// Adds at least every surface that meets the bounds. Loose parts and paths go through whatever is not added.
    virtual void add_surfaces(const Bounds& /*bounds*/, Surfaces& /*surfaces*/) const {}

    /// How far the cluster must travel to overlap nothing: 0 if it is free, and nothing if that is past `max_distance`.
    [[nodiscard]] std::optional<double> distance_to_free(const Cluster& mover, const Vec3& offset,
                                                         const Vec3& direction, double max_distance) const;
};

}  // namespace trowel
