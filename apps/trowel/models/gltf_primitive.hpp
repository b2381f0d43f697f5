#pragma once

#include "models/gltf_file.hpp"

#include <trowel/world/obstacles.hpp>

namespace trowel::app {

/// The triangles that one of a node's primitives shows, in the frame of the scene. Draco compression is undone, and the
/// morph targets, the skin and any instances are applied as they stand. Throws `ModelError`.
[[nodiscard]] std::vector<Triangle> triangles_of(const cgltf_data& data, const cgltf_node& node,
                                                 const cgltf_primitive& primitive);

[[nodiscard]] glm::dmat4 transform_of(const cgltf_node& node);

/// Far more than a page could draw.
inline constexpr std::size_t most_triangles = 10'000'000;

}  // namespace trowel::app
