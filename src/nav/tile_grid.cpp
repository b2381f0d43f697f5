#include "nav/tile_grid.hpp"

namespace trowel {
namespace {

/// A float holds every multiple of it that a world has, so that neighbouring tiles meet exactly.
double power_of_two_within(double most) {
    return std::exp2(std::floor(std::log2(most)));
}

}  // namespace

// Any coarser, and a doorway that a character fits through with a little to spare would close.
TileGrid::TileGrid(const CharacterSettings& character)
    : character_settings(character),
      cell_size(power_of_two_within(character.radius / 4)),
      cell_height(power_of_two_within(character.height / 50)),
      headroom(static_cast<int>(std::ceil(character.height / cell_height - 1e-9))),
      climb(static_cast<int>(std::floor(character.step_height / cell_height + 1e-9))),
      radius(static_cast<int>(std::ceil(character.radius / cell_size))) {}

TileKey TileGrid::tile_at(const Vec3& point) const {
    const glm::ivec3 tile = glm::floor(glm::clamp(point, -2 * max_coordinate, 2 * max_coordinate) / tile_size());
    return {tile.x, tile.z};
}

}  // namespace trowel
