#pragma once

#include "models/gltf_file.hpp"

#include <trowel/world/grid.hpp>
#include <trowel/world/obstacles.hpp>

namespace trowel::app {

/// A node of a model, with all that is below it.
struct ModelNode {
    std::string name;
    Vec3 origin;
    std::size_t first_triangle;
    std::size_t triangle_count;
};

/// What a glTF file shows, and what is wrong with it. Each fault and warning completes a sentence about the file.
struct ModelFile {
    std::vector<Triangle> triangles{};
    std::vector<ModelNode> nodes{};
    std::size_t material_count = 0;
    std::size_t image_count = 0;
    std::size_t animation_count = 0;
    std::vector<std::string> extensions{};
    std::vector<std::string> companions{};  ///< The paths of its buffers and images, from its own folder.
    std::vector<std::string> faults{};      ///< What keeps the page from drawing it as it should be.
    std::vector<std::string> warnings{};
};

[[nodiscard]] bool is_model_file(const std::filesystem::path& path);

/// Reads all of a model. Throws `ModelError` if it has no triangles that can be read.
[[nodiscard]] ModelFile read_model_file(const std::filesystem::path& path);

[[nodiscard]] Bounds bounds_of(std::span<const Triangle> triangles);

/// Takes a model's triangles and nodes to its piece's frame, as the page does.
void fit_to_piece(ModelFile& file, const Model& fit);

}  // namespace trowel::app
