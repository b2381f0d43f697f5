#include "formats/json/parts.hpp"

#include <trowel/world/names.hpp>

#include <charconv>

namespace trowel::json {
namespace {

constexpr std::size_t color_length = 7;

Color read_color(Fields& fields) {
    const auto text = fields.optional<std::string>("color");
    const std::optional<Color> color = text ? color_written(*text) : Color();
    if (!color) {
        fields.reject("A color must be written #rrggbb");
    }
    return color.value_or(Color());
}

std::string color_text(const Color& color) {
    // A leading 1 makes the zeros appear, and then gives way to the mark.
    std::string text(color_length, '0');
    std::to_chars(text.data(), text.data() + text.size(), color.rgb() | 0x1000000U, 16);
    text.front() = '#';
    return text;
}

Rotation read_rotation(Fields& fields) {
    const auto quaternion = fields.optional<Quaternion>("rotation");
    const auto rotation = quaternion ? Rotation::from_quaternion(*quaternion) : Rotation();
    if (!rotation) {
        fields.reject("A rotation must not be all zeros");
    }
    return rotation.value_or(Rotation());
}

}  // namespace

Part read_part(Fields& fields) {
    const Part usual;
    return {.solid = {.shape = fields.named("shape", shape_named, usual.solid.shape),
                      .position = fields.required<Vec3>("position"),
                      .size = fields.optional<Vec3>("size").value_or(usual.solid.size),
                      .rotation = read_rotation(fields)},
            .material = fields.named("material", material_named, usual.material),
            .color = read_color(fields),
            .transparency = fields.optional<double>("transparency").value_or(usual.transparency),
            .reflectance = fields.optional<double>("reflectance").value_or(usual.reflectance),
            .anchored = fields.optional<bool>("anchored").value_or(usual.anchored),
            .is_protected = fields.optional<bool>("protected").value_or(usual.is_protected),
            .collides = fields.optional<bool>("collides").value_or(usual.collides),
            .name = fields.optional<std::string>("name").value_or(usual.name)};
}

Value to_json(const Part& part) {
    return {{"position", to_json(part.solid.position)},
            {"shape", name_of(part.solid.shape)},
            {"size", to_json(part.solid.size)},
            {"rotation", to_json(part.solid.rotation)},
            {"material", name_of(part.material)},
            {"color", color_text(part.color)},
            {"transparency", part.transparency},
            {"reflectance", part.reflectance},
            {"anchored", part.anchored},
            {"protected", part.is_protected},
            {"collides", part.collides},
            {"name", part.name}};
}

Value to_json(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Value to_json(const Rotation& rotation) {
    const Quaternion quaternion = rotation.quaternion();
    return {quaternion.x, quaternion.y, quaternion.z, quaternion.w};
}

}  // namespace trowel::json
