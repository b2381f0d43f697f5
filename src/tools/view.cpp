#include <trowel/tools/view.hpp>

#include <glm/matrix.hpp>

namespace trowel {

View::View(const glm::dmat4& world_to_clip, const Pixel& viewport_size)
    : world_to_clip_(world_to_clip), clip_to_world_(glm::inverse(world_to_clip)), size_(glm::max(viewport_size, 1.0)) {}

glm::dvec2 View::to_clip(const Pixel& pixel) const {
    return {2 * pixel.x / size_.x - 1, 1 - 2 * pixel.y / size_.y};
}

Ray View::ray_through(const Pixel& pixel) const {
    const auto at_depth = [&](double depth) {
        const glm::dvec4 point = clip_to_world_ * glm::dvec4(to_clip(pixel), depth, 1);
        return Vec3(point) / point.w;
    };
    const Vec3 origin = at_depth(-1);
    const std::optional<Vec3> direction = direction_of(at_depth(0) - origin);
    // From further off, a step of the tolerance would be lost in rounding, and a search for room would never end.
    constexpr double furthest_origin = 1e9;
    return direction && glm::length(origin) <= furthest_origin ? Ray{origin, *direction} : Ray();
}

std::optional<Pixel> View::pixel_of(const Vec3& point) const {
    const glm::dvec4 clip = world_to_clip_ * glm::dvec4(point, 1);
    if (clip.w <= 0) {
        return std::nullopt;
    }
    return Pixel{1 + clip.x / clip.w, 1 - clip.y / clip.w} * size_ / 2.0;
}

double View::pixel_size_at(const Vec3& point) const {
    const glm::dmat4 rows = glm::transpose(world_to_clip_);
    return 2 * std::abs(glm::dot(rows[3], glm::dvec4(point, 1))) / (size_.y * glm::length(Vec3(rows[1])));
}

Vec3 View::rightward() const {
    return direction_of(Vec3(glm::transpose(world_to_clip_)[0])).value_or(Vec3{1, 0, 0});
}

std::array<HalfSpace, 5> View::region_behind(const Rectangle& rectangle) const {
    const glm::dmat4 rows = glm::transpose(world_to_clip_);
    const glm::dvec2 top_left = to_clip(rectangle.low);
    const glm::dvec2 bottom_right = to_clip(rectangle.high);
    const auto not_positive = [](const glm::dvec4& plane) { return HalfSpace{Vec3(plane), -plane.w}; };
    return {not_positive(top_left.x * rows[3] - rows[0]), not_positive(rows[0] - bottom_right.x * rows[3]),
            not_positive(bottom_right.y * rows[3] - rows[1]), not_positive(rows[1] - top_left.y * rows[3]),
            not_positive(-rows[3] - rows[2])};
}

}  // namespace trowel
