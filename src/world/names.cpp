#include "world/record_descriptions.hpp"

#include <trowel/world/names.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace trowel {
namespace {

constexpr std::array<std::string_view, shape_count> shape_names{"block", "ball",         "cylinder",
                                                                "wedge", "corner_wedge", "truss"};

constexpr auto material_names = std::to_array<std::string_view>({"plastic",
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
                                                                 "rubber"});
static_assert(material_names.size() == material_count);

constexpr std::array<std::string_view, role_count> role_names{"visitor", "member", "owner"};
constexpr std::array<std::string_view, slot_kind_count> slot_kind_names{"inside", "floor", "wall", "free"};
constexpr auto rest_face_names = std::to_array<std::string_view>({"floor", "wall", "ceiling"});
constexpr std::array<std::string_view, access_count> access_names{"private", "add-only", "closed"};

}  // namespace

std::span<const std::string_view> names_of(Shape /*any*/) {
    return shape_names;
}

std::span<const std::string_view> names_of(Material /*any*/) {
    return material_names;
}

std::span<const std::string_view> names_of(RestFace /*any*/) {
    return rest_face_names;
}

std::span<const std::string_view> names_of(SlotKind /*any*/) {
    return slot_kind_names;
}

std::span<const std::string_view> names_of(Access /*any*/) {
    return access_names;
}

std::span<const std::string_view> names_of(Role /*any*/) {
    return role_names;
}

std::string_view name_of(Shape shape) {
    return shape_names[static_cast<std::size_t>(shape)];
}

std::string_view name_of(Material material) {
    return material_names[static_cast<std::size_t>(material)];
}

std::string_view name_of(SlotKind slot) {
    return slot_kind_names[static_cast<std::size_t>(slot)];
}

std::string_view name_of(Access access) {
    return access_names[static_cast<std::size_t>(access)];
}

std::optional<SlotKind> slot_kind_named(std::string_view name) {
    return value_named<SlotKind>(name);
}

std::optional<Access> access_named(std::string_view name) {
    return value_named<Access>(name);
}

std::optional<Color> color_written(std::string_view text) {
    std::uint32_t rgb = 0;
    const char* end = std::to_address(text.end());
    const bool is_color = text.size() == 7 && text.front() == '#' && std::from_chars(&text[1], end, rgb, 16).ptr == end;
    return is_color ? std::optional(Color::from_rgb(rgb)) : std::nullopt;
}

std::string text_of(const Color& color) {
    // A leading 1 makes the zeros appear, and then gives way to the mark.
    std::string text(7, '0');
    std::to_chars(text.data(), text.data() + text.size(), color.rgb() | 0x1000000U, 16);
    text.front() = '#';
    return text;
}

std::optional<Shape> shape_named(std::string_view name) {
    return value_named<Shape>(name);
}

std::optional<Material> material_named(std::string_view name) {
    return value_named<Material>(name);
}

std::string_view name_of(Role role) {
    return role_names[static_cast<std::size_t>(role)];
}

std::optional<Role> role_named(std::string_view name) {
    return value_named<Role>(name);
}

}  // namespace trowel
