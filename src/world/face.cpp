#include "geometry/axes.hpp"
#include "world/record_descriptions.hpp"

#include <trowel/world/face.hpp>
#include <trowel/world/names.hpp>

#include <array>

namespace trowel {

std::span<const std::string_view> names_of(PartFace /*any*/) {
    static constexpr auto names = std::to_array<std::string_view>({"right", "top", "back", "left", "bottom", "front"});
    return names;
}

std::string_view name_of(PartFace face) {
    return names_of(face)[static_cast<std::size_t>(face)];
}

FaceRectangle box_face_of(const Solid& solid, PartFace face) {
    const int number = static_cast<int>(face);
    Vec3 normal{0};
    normal[number % 3] = number < 3 ? 1 : -1;
    const Vec3 top = normal.y == 0 ? up : Vec3{0, 0, -normal.y};

    const Mat3 axes = solid.rotation.matrix();
    const Vec3 half = filled_size(solid) / 2.0;
    return {solid.position + axes * (normal * half), axes * normal, axes * (glm::cross(top, normal) * half),
            axes * (top * half)};
}

FaceRectangle face_of(const Solid& solid, PartFace face) {
    if (solid.shape != Shape::wedge || (face != PartFace::front && face != PartFace::top)) {
        return box_face_of(solid, face);
    }
    const Mat3 axes = solid.rotation.matrix();
    const Vec3 half = solid.size / 2.0;
    return {solid.position, axes * glm::normalize(Vec3{0, half.z, -half.y}), axes[0] * -half.x,
            axes * Vec3{0, half.y, half.z}};
}

PartFace face_toward(const Solid& solid, const Vec3& direction) {
    const Vec3 local = direction * solid.rotation.matrix();
    const int axis = longest_axis(local);
    return static_cast<PartFace>(local[axis] < 0 ? axis + 3 : axis);
}

}  // namespace trowel
