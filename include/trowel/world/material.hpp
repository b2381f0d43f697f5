#pragma once

#include <cstdint>

namespace trowel {

/// What a part is made of. The numbers are saved in world files, so new materials go at the end.
enum class Material : std::uint8_t {
    plastic,
    smooth_plastic,
    neon,
    wood,
    wood_planks,
    marble,
    basalt,
    slate,
    cracked_lava,
    concrete,
    limestone,
    granite,
    pavement,
    brick,
    pebble,
    cobblestone,
    rock,
    sandstone,
    corroded_metal,
    diamond_plate,
    foil,
    metal,
    grass,
    leafy_grass,
    sand,
    fabric,
    snow,
    mud,
    ground,
    asphalt,
    salt,
    ice,
    glacier,
    glass,
    force_field,
    cardboard,
    carpet,
    ceramic_tiles,
    clay_roof_tiles,
    roof_shingles,
    leather,
    plaster,
    rubber,
};
inline constexpr int material_count = static_cast<int>(Material::rubber) + 1;

}  // namespace trowel
