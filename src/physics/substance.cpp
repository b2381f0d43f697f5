#include <trowel/physics/physics.hpp>

#include <algorithm>

namespace trowel {
namespace {

struct Row {
    Material material;
    Substance substance;
};

// The figures are Roblox's defaults, so that an imported part behaves as its builder expects.
constexpr auto rows = std::to_array<Row>({
    {Material::plastic, {0.7, 0.3, 0.5}},
    {Material::smooth_plastic, {0.7, 0.2, 0.5}},
    {Material::neon, {0.7, 0.3, 0.2}},
    {Material::wood, {0.35, 0.48, 0.2}},
    {Material::wood_planks, {0.35, 0.48, 0.2}},
    {Material::marble, {2.563, 0.2, 0.17}},
    {Material::basalt, {2.691, 0.7, 0.15}},
    {Material::slate, {2.691, 0.4, 0.2}},
    {Material::cracked_lava, {2.691, 0.65, 0.15}},
    {Material::concrete, {2.403, 0.7, 0.2}},
    {Material::limestone, {2.691, 0.5, 0.15}},
    {Material::granite, {2.691, 0.4, 0.2}},
    {Material::pavement, {2.691, 0.5, 0.17}},
    {Material::brick, {1.922, 0.8, 0.15}},
    {Material::pebble, {2.403, 0.4, 0.17}},
    {Material::cobblestone, {2.691, 0.5, 0.17}},
    {Material::rock, {2.691, 0.5, 0.17}},
    {Material::sandstone, {2.691, 0.5, 0.15}},
    {Material::corroded_metal, {7.85, 0.7, 0.2}},
    {Material::diamond_plate, {7.85, 0.35, 0.25}},
    {Material::foil, {2.7, 0.4, 0.25}},
    {Material::metal, {7.85, 0.4, 0.25}},
    {Material::grass, {0.9, 0.4, 0.1}},
    {Material::leafy_grass, {0.9, 0.4, 0.1}},
    {Material::sand, {1.602, 0.5, 0.05}},
    {Material::fabric, {0.7, 0.35, 0.05}},
    {Material::snow, {0.9, 0.3, 0.03}},
    {Material::mud, {0.9, 0.3, 0.07}},
    {Material::ground, {0.9, 0.45, 0.1}},
    {Material::asphalt, {2.36, 0.8, 0.2}},
    {Material::salt, {2.165, 0.5, 0.05}},
    {Material::ice, {0.919, 0.02, 0.15}},
    {Material::glacier, {0.919, 0.05, 0.15}},
    {Material::glass, {2.403, 0.25, 0.2}},
    {Material::force_field, {2.403, 0.25, 0.2}},
    {Material::cardboard, {0.7, 0.5, 0.05}},
    {Material::carpet, {1.1, 0.4, 0.25}},
    {Material::ceramic_tiles, {2.4, 0.51, 0.2}},
    {Material::clay_roof_tiles, {2, 0.51, 0.2}},
    {Material::roof_shingles, {2.36, 0.8, 0.2}},
    {Material::leather, {0.86, 0.35, 0.25}},
    {Material::plaster, {0.75, 0.6, 0.2}},
    {Material::rubber, {1.3, 1.5, 0.95}},
});
static_assert(rows.size() == material_count && std::ranges::is_sorted(rows, {}, &Row::material));

}  // namespace

Substance substance_of(Material material) {
    return rows.at(static_cast<std::size_t>(material)).substance;
}

}  // namespace trowel
