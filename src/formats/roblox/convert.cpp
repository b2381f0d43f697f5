#include "formats/roblox/convert.hpp"

#include "formats/roblox/tables.hpp"

#include <algorithm>
#include <array>

namespace trowel::roblox {
namespace {

enum class Form : std::uint8_t {
    by_property,  ///< Its `shape` property says.
    by_class,
    opaque,  ///< A mesh or a union, which the file does not describe.
};

struct PartClass {
    std::string_view name;
    Form form;
    Shape shape = Shape::block;
};

constexpr auto part_classes = std::to_array<PartClass>({
    {"Part", Form::by_property},
    {"SpawnLocation", Form::by_property},
    {"Seat", Form::by_property},
    {"FlagStand", Form::by_property},
    {"SkateboardPlatform", Form::by_property},
    {"Platform", Form::by_property},
    {"WedgePart", Form::by_class, Shape::wedge},
    {"CornerWedgePart", Form::by_class, Shape::corner_wedge},
    {"TrussPart", Form::by_class, Shape::truss},
    {"VehicleSeat", Form::by_class},
    {"MeshPart", Form::opaque},
    {"UnionOperation", Form::opaque},
    {"IntersectOperation", Form::opaque},
    {"NegateOperation", Form::opaque},
    {"PartOperation", Form::opaque},
});

const PartClass* find_part_class(std::string_view name) {
    return std::ranges::find(part_classes, name, &PartClass::name);
}

Shape shape_of(const PartClass& part_class, const Instance& instance) {
    constexpr std::array by_number{Shape::ball, Shape::block, Shape::cylinder, Shape::wedge, Shape::corner_wedge};
    const bool is_numbered = part_class.form == Form::by_property && instance.shape < by_number.size();
    return is_numbered ? by_number[instance.shape] : part_class.shape;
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

/// A wedge is the same on both sides, so a half turn can stand in for any mirroring of it.
Rotation unmirror_wedge(const glm::vec3& scale) {
    if (scale.y < 0) {
        return Rotation::about(scale.z < 0 ? Vec3{1, 0, 0} : Vec3{0, 0, 1}, 180);
    }
    return Rotation::about(up, scale.z < 0 ? 180 : 0);
}

void apply_mesh(Solid& solid, std::string_view class_name, const Instance& mesh, Account& account) {
    const std::optional<Shape> shape = shape_of_mesh(class_name, mesh.mesh_type);
    if (!shape) {
        account.note("kept as a plain shape, in place of a custom mesh");
        return;
    }
    solid.shape = *shape;
    solid.position += solid.rotation.matrix() * Vec3(mesh.mesh_offset);
    solid.size *= glm::abs(Vec3(mesh.mesh_scale));
    if (class_name == "CylinderMesh") {
        // It runs along y, and ours along x.
        solid.rotation = solid.rotation * Rotation::about({0, 0, 1}, 90);
        std::swap(solid.size.x, solid.size.y);
    } else if (solid.shape == Shape::wedge) {
        solid.rotation = solid.rotation * unmirror_wedge(mesh.mesh_scale);
    } else if (solid.shape == Shape::ball && glm::distance(solid.size, filled_size(solid)) > touch_tolerance) {
        account.note("changed from an ellipsoid to a ball");
    }
}

double share(float value) {
    return value > 0 ? std::min<double>(value, 1) : 0;
}

}  // namespace

bool is_part_class(std::string_view class_name) {
    return find_part_class(class_name) != part_classes.end();
}

bool is_mesh_class(std::string_view class_name) {
    return class_name == "SpecialMesh" || class_name == "BlockMesh" || class_name == "CylinderMesh" ||
           class_name == "FileMesh";
}

std::vector<std::string> Account::lines() const {
    std::vector<std::string> lines;
    lines.reserve(counts_.size());
    for (const auto& [remark, count] : counts_) {
        lines.push_back(std::to_string(count) + (count == 1 ? " part " : " parts ") + remark);
    }
    return lines;
}

std::optional<Part> convert_part(const Document& document, const Instance& instance, const Instance* mesh,
                                 Account& account) {
    const PartClass& part_class = *find_part_class(document.class_of(instance));
    const Shape shape = shape_of(part_class, instance);
    const auto rotation = Rotation::from_quaternion(glm::quat_cast(Mat3(instance.axes)));
    Solid solid{shape, instance.position, instance.size ? Vec3(*instance.size) : default_size(shape),
                rotation.value_or(Rotation())};
    if (part_class.form == Form::opaque) {
        account.note("changed from a mesh or union to a box");
    } else if (mesh != nullptr) {
        apply_mesh(solid, document.class_of(*mesh), *mesh, account);
    }
    if (!rotation || !is_finite(solid.size) || !is_within_limits(solid.position)) {
        account.note("left out for being further than 100000 away, or not finite");
        return std::nullopt;
    }
    const Vec3 allowed_size = glm::clamp(solid.size, min_part_size, max_part_size);
    if (glm::distance(allowed_size, solid.size) > 1e-6) {
        account.note("resized to be from 0.001 to 2048");
    }
    solid.size = allowed_size;
    return Part{.solid = solid,
                .material = material_numbered(instance.material),
                .color = instance.color.value_or(brick_color(instance.brick_color)),
                .transparency = share(instance.transparency),
                .reflectance = share(instance.reflectance),
                .anchored = instance.anchored,
                .collides = instance.can_collide,
                .name = instance.name};
}

}  // namespace trowel::roblox
