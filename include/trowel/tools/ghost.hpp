#pragma once

#include <trowel/tools/snapping.hpp>
#include <trowel/world/obstacles.hpp>

namespace trowel {

/// Lays a new part against what a ray hit, keeping its shape and size.
///
/// It is flush with the face and takes the target's rotation; on a slope, a ball or a cylinder it is tilted to lie on
/// the surface. Along the face, its edges toward the face's nearest corner are a multiple of `increment` from there.
/// On the ground its low edges are such a multiple from the world's origin.
///
/// With `facing`, it is turned by the quarter turns that bring it nearest to that rotation.
[[nodiscard]] Solid place_ghost(Solid ghost, const Hit& hit, double increment = default_increment,
                                const std::optional<Rotation>& facing = {});

}  // namespace trowel
