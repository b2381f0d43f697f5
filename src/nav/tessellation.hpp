#pragma once

#include <trowel/world/obstacles.hpp>

namespace trowel {

/// Adds the solid's surface. That of a round shape lies within `tolerance` of it, unless the shape is very large.
void tessellate(const Solid& solid, double tolerance, std::vector<Triangle>& triangles);

}  // namespace trowel
