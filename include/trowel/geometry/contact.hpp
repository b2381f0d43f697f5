#pragma once

#include <trowel/geometry/solid.hpp>

#include <optional>

// Exact questions about two solids. Every direction is of unit length.
namespace trowel {

/// Where a sweep ends.
struct Contact {
    double distance = 0;
    bool overlapping = false;  ///< Whether the sweep began in overlap; `distance` is then 0.
    Vec3 normal = up;          ///< The normal of the contact plane, of unit length and toward the mover.
};

/// Whether two solids penetrate each other by more than `touch_tolerance`.
[[nodiscard]] bool overlaps(const Solid& first, const Solid& second);

/// How far `mover` travels before it touches `obstacle`. An obstacle that it would only slide past or move away from
/// is no contact.
[[nodiscard]] std::optional<Contact> sweep(const Solid& mover, const Vec3& direction, double max_distance,
                                           const Solid& obstacle);

/// How far `mover` must travel to come out of `obstacle`; nothing if they do not overlap.
[[nodiscard]] std::optional<double> distance_to_leave(const Solid& mover, const Vec3& direction, const Solid& obstacle);

}  // namespace trowel
