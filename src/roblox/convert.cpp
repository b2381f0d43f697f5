#include "roblox/convert.hpp"

#include "base/text.hpp"
#include "roblox/classes.hpp"
#include "roblox/tables.hpp"

#include <algorithm>

namespace trowel::roblox {
namespace {

/// Somebody who typed 1.2 gets 1.2 back, and not the 1.2000000477 that a float made of it.
Vec3 as_typed(const glm::vec3& stored) {
    Vec3 numbers(stored);
    for (int axis = 0; axis < 3; ++axis) {
        const double in_thousandths = std::nearbyint(numbers[axis] * 1000) / 1000;
        numbers[axis] = static_cast<float>(in_thousandths) == stored[axis] ? in_thousandths : numbers[axis];
    }
    return numbers;
}

Vec3 default_size(Shape shape) {
    return shape == Shape::truss || shape == Shape::corner_wedge ? Vec3{2} : Vec3{4, 1.2, 2};
}

/// Nothing for a head, a torso or a mesh from outside the file.
std::optional<Shape> shape_of_mesh(std::string_view class_name, std::uint32_t mesh_type) {
    if (class_name != "SpecialMesh") {
        return class_name == "FileMesh" ? std::nullopt
                                        : std::optional(class_name == "BlockMesh" ? Shape::block : Shape::cylinder);
    }
    switch (mesh_type) {
    case 2:
        return Shape::wedge;
    case 3:
        return Shape::ball;
    case 4:
        return Shape::cylinder;
    case 6:
        return Shape::block;
    case 11:
        return Shape::corner_wedge;
    default:
        return std::nullopt;
    }
}

/// Its scale and offset go by a mesh that is not in the file, and say nothing about the part's own box.
bool is_external_mesh(std::string_view class_name, std::uint32_t mesh_type) {
    return class_name == "FileMesh" || (class_name == "SpecialMesh" && mesh_type == 5);
}

/// A wedge is the same on both sides, so a half turn can stand in for any mirroring of it.
Rotation unmirror_wedge(const glm::vec3& scale) {
    if (scale.y < 0) {
        return Rotation::about(scale.z < 0 ? Vec3{1, 0, 0} : Vec3{0, 0, 1}, 180);
    }
    return Rotation::about(up, scale.z < 0 ? 180 : 0);
}

void apply_mesh(Solid& solid, std::string_view class_name, const Instance& mesh, ConversionReport& report) {
    const std::optional<Shape> shape = shape_of_mesh(class_name, mesh.mesh_type);
    if (!shape) {
        report.note("kept as a plain shape, in place of a custom mesh");
    }
    if (is_external_mesh(class_name, mesh.mesh_type)) {
        return;
    }
    solid.shape = shape.value_or(Shape::block);
    solid.position += solid.rotation.matrix() * as_typed(mesh.mesh_offset);
    solid.size *= glm::abs(as_typed(mesh.mesh_scale));
    if (class_name == "CylinderMesh") {
        // It runs along y, and ours along x.
        solid.rotation = solid.rotation * Rotation::about({0, 0, 1}, 90);
        std::swap(solid.size.x, solid.size.y);
    } else if (solid.shape == Shape::wedge) {
        solid.rotation = solid.rotation * unmirror_wedge(mesh.mesh_scale);
    } else if (solid.shape == Shape::ball && glm::distance(solid.size, filled_size(solid)) > touch_tolerance) {
        report.note("changed from an ellipsoid to a ball");
    }
}

double share(float value) {
    return value > 0 ? std::min<double>(value, 1) : 0;
}

std::optional<Solid> convert_solid(const Document& document, const Instance& instance, const Instance* mesh,
                                   ConversionReport& report) {
    const PartClass& part_class = *find_part_class(document.class_of(instance));
    const Shape shape = part_class.form == Form::by_property ? shape_numbered(instance.shape) : part_class.shape;
    const auto rotation = Rotation::from_quaternion(glm::quat_cast(Mat3(instance.axes)));
    Solid solid{shape, as_typed(instance.position), instance.size ? as_typed(*instance.size) : default_size(shape),
                rotation.value_or(Rotation())};
    if (part_class.form == Form::opaque) {
        report.note("changed from a mesh or union to a box");
    } else if (mesh != nullptr) {
        apply_mesh(solid, document.class_of(*mesh), *mesh, report);
    }
    if (!rotation || !is_finite(solid.size) || !is_within_limits(solid.position)) {
        report.note("left out for being further than 100000 away, or not finite");
        return std::nullopt;
    }
    const Vec3 allowed_size = glm::clamp(solid.size, min_part_size, max_part_size);
    if (glm::distance(allowed_size, solid.size) > 1e-6) {
        report.note("resized to be from 0.001 to 2048");
    }
    solid.size = allowed_size;
    return solid;
}

}  // namespace

std::optional<Part> convert_part(const Document& document, const Instance& instance, const Instance* mesh,
                                 ConversionReport& report) {
    const std::optional<Solid> solid = convert_solid(document, instance, mesh, report);
    if (!solid) {
        return std::nullopt;
    }
    const std::optional<Material> material = material_numbered(instance.material);
    if (!material) {
        report.note("made plastic, in place of an unknown material");
    }
    if (instance.name.size() > max_name_bytes) {
        report.note("cut to 100 bytes", "name");
    }
    return Part{.solid = *solid,
                .material = material.value_or(Material::plastic),
                .color = instance.color.value_or(instance.alias_color.value_or(brick_color(instance.brick_color))),
                .transparency = share(instance.transparency),
                .reflectance = share(instance.reflectance),
                .anchored = instance.anchored,
                .collides = instance.can_collide,
                .name = std::string(shortened(instance.name, max_name_bytes))};
}

}  // namespace trowel::roblox
