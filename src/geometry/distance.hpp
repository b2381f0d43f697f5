#pragma once

#include <trowel/geometry/solid.hpp>

#include <array>

namespace trowel {

/// Whether the nearest points of the two are at most this far apart. It is true of any that overlap.
[[nodiscard]] bool come_within(const Solid& first, const Solid& second, double distance);
[[nodiscard]] bool come_within(const Solid& solid, const std::array<Vec3, 3>& triangle, double distance);

}  // namespace trowel
