#include "formats/json/parts.hpp"

#include <trowel/world/names.hpp>

namespace trowel::json {
namespace {

Color read_color(Fields& fields) {
    const auto text = fields.optional<std::string>("color");
    const std::optional<Color> color = text ? color_written(*text) : Color();
    if (!color) {
        fields.reject("A color must be written #rrggbb");
    }
    return color.value_or(Color());
}

Rotation read_rotation(Fields& fields) {
    const auto quaternion = fields.optional<Quaternion>("rotation");
    const auto rotation = quaternion ? Rotation::from_quaternion(*quaternion) : Rotation();
    if (!rotation) {
        fields.reject("A rotation must not be all zeros");
    }
    return rotation.value_or(Rotation());
}

template <class Plain>
Value value_of(const Plain& value) {
    return value;
}

Value value_of(const Triple& triple) {
    Value axes = Value::array();
    for (const std::optional<double>& axis : triple) {
        axes.push_back(axis ? Value(*axis) : nullptr);
    }
    return axes;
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

Properties read_properties(Fields& fields) {
    Properties kinds = properties_of(Part());
    kinds["variant"] = std::string();
    Properties given;
    for (const auto& entry : kinds) {
        const auto read = [&]<class Kind>(const Kind& /*usual*/) {
            if (std::optional<Kind> value = fields.optional<Kind>(entry.first.c_str())) {
                given[entry.first] = std::move(*value);
            }
        };
        std::visit(read, entry.second);
    }
    return given;
}

Value to_json(const Properties& properties) {
    Value fields = Value::object();
    for (const auto& [name, value] : properties) {
        fields[name] = std::visit([](const auto& either) { return value_of(either); }, value);
    }
    return fields;
}

Value to_json(const Part& part) {
    return {{"position", to_json(part.solid.position)},
            {"shape", name_of(part.solid.shape)},
            {"size", to_json(part.solid.size)},
            {"rotation", to_json(part.solid.rotation)},
            {"material", name_of(part.material)},
            {"color", text_of(part.color)},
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
