#pragma once

#include <trowel/world/obstacles.hpp>

namespace trowel {

/// Adds the solid's surface. That of a round shape lies within `tolerance` of it, unless the shape is very large.
void tessellate(const Solid& solid, double tolerance, std::vector<Triangle>& triangles);

/// At least as many as `tessellate` would add.
[[nodiscard]] std::size_t count_triangles(const Solid& solid, double tolerance);

}  // namespace trowel
