#include <trowel/world/names.hpp>

#include <algorithm>
#include <array>
#include <string>

namespace trowel {
namespace {

constexpr std::array<std::string_view, shape_count> shape_names{"block", "ball",         "cylinder",
                                                                "wedge", "corner_wedge", "truss"};

constexpr std::array<std::string_view, material_count> material_names{"plastic",
                                                                      "smooth_plastic",
                                                                      "neon",
                                                                      "wood",
                                                                      "wood_planks",
                                                                      "marble",
                                                                      "basalt",
                                                                      "slate",
                                                                      "cracked_lava",
                                                                      "concrete",
                                                                      "limestone",
                                                                      "granite",
                                                                      "pavement",
                                                                      "brick",
                                                                      "pebble",
                                                                      "cobblestone",
                                                                      "rock",
                                                                      "sandstone",
                                                                      "corroded_metal",
                                                                      "diamond_plate",
                                                                      "foil",
                                                                      "metal",
                                                                      "grass",
                                                                      "leafy_grass",
                                                                      "sand",
                                                                      "fabric",
                                                                      "snow",
                                                                      "mud",
                                                                      "ground",
                                                                      "asphalt",
                                                                      "salt",
                                                                      "ice",
                                                                      "glacier",
                                                                      "glass",
                                                                      "force_field",
                                                                      "cardboard",
                                                                      "carpet",
                                                                      "ceramic_tiles",
                                                                      "clay_roof_tiles",
                                                                      "roof_shingles",
                                                                      "leather",
                                                                      "plaster",
                                                                      "rubber"};

constexpr std::array<std::string_view, role_count> role_names{"visitor", "member", "owner"};

/// The same for `Wood Planks`, `WoodPlanks` and `wood_planks`.
std::string folded(std::string_view name) {
    std::string letters;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z') {
            letters += static_cast<char>(letter - 'A' + 'a');
        } else if (letter != ' ' && letter != '_' && letter != '-') {
            letters += letter;
        }
    }
    return letters;
}

template <class Enum, std::size_t count>
std::optional<Enum> named(const std::array<std::string_view, count>& names, std::string_view name) {
    const auto found = std::ranges::find(names, folded(name), folded);
    if (found == names.end()) {
        return std::nullopt;
    }
    return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view name_of(Shape shape) {
    return shape_names[static_cast<std::size_t>(shape)];
}

std::string_view name_of(Material material) {
    return material_names[static_cast<std::size_t>(material)];
}

std::optional<Shape> shape_named(std::string_view name) {
    return named<Shape>(shape_names, name);
}

std::optional<Material> material_named(std::string_view name) {
    return named<Material>(material_names, name);
}

std::optional<Role> role_named(std::string_view name) {
    return named<Role>(role_names, name);
}

}  // namespace trowel
