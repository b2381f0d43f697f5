#pragma once

#include <trowel/geometry/math.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <array>

namespace trowel {

/// A point on the screen, measured right and down from the viewport's top left corner.
using Pixel = glm::dvec2;

struct Rectangle {
    Pixel low{0};
    Pixel high{0};
};

/// A camera, perspective or orthographic, as tools need it.
class View {
public:
    View() = default;
    /// `world_to_clip` is projection times view, with depth from -1 to 1 as in OpenGL.
    View(const glm::dmat4& world_to_clip, const Pixel& viewport_size);

    [[nodiscard]] const Pixel& size() const { return size_; }

    /// The ray through a pixel, starting on the near plane.
    [[nodiscard]] Ray ray_through(const Pixel& pixel) const;
    /// The pixel at which a point shows; nothing if the point is behind the viewer.
    [[nodiscard]] std::optional<Pixel> pixel_of(const Vec3& point) const;
    /// How long a pixel is at a point's depth.
    [[nodiscard]] double pixel_size_at(const Vec3& point) const;
    /// The world direction that points right on the screen, of unit length.
    [[nodiscard]] Vec3 rightward() const;
    /// The half-spaces that enclose all that shows within the rectangle, however far away.
    [[nodiscard]] std::array<HalfSpace, 5> region_behind(const Rectangle& rectangle) const;

private:
    [[nodiscard]] glm::dvec2 to_clip(const Pixel& pixel) const;

    glm::dmat4 world_to_clip_{1};
    glm::dmat4 clip_to_world_{1};
    Pixel size_{1};
};

}  // namespace trowel
