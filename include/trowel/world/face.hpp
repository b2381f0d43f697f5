#pragma once

#include <trowel/geometry/solid.hpp>

#include <cstdint>

namespace trowel {

/// A side of a part's box, in the part's own frame: +x, +y, +z, -x, -y and -z. Roblox numbers them alike.
enum class PartFace : std::uint8_t { right, top, back, left, bottom, front };

/// Where a face is in the world, as seen by somebody who looks at it.
struct FaceRectangle {
    Vec3 center{0};
    Vec3 normal = up;  ///< Outward, and of unit length.
    Vec3 to_right{0};  ///< From the centre to the middle of the right edge.
    Vec3 to_top{0};    ///< From the centre to the middle of the top edge.

    bool operator==(const FaceRectangle&) const = default;
};

/// A face of the least box round the solid.
[[nodiscard]] FaceRectangle box_face_of(const Solid& solid, PartFace face);

/// As `box_face_of`, except that a wedge's front and top are both its slope.
[[nodiscard]] FaceRectangle face_of(const Solid& solid, PartFace face);

/// The face of the solid's box that points most nearly along a direction in the world.
[[nodiscard]] PartFace face_toward(const Solid& solid, const Vec3& direction);

}  // namespace trowel
