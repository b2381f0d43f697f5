#include "geometry/axes.hpp"
#include "tools/handle_layout.hpp"
#include "tools/proposals/adjusting.hpp"

#include <glm/trigonometric.hpp>

#include <utility>

namespace trowel {
namespace {

/// A ring that faces the viewer less than this is nearly a line, and is rolled along it instead.
constexpr double least_facing = 0.2;
constexpr double degrees_for_each_pixel = 0.6;

/// Measures where a pointer is along a handle's axis, or round its ring.
class BoundedValue {
public:
    BoundedValue(const Frame& frame, const Vec3& direction, bool is_ring, const Ray& first)
        : center_(is_ring ? frame.pivot.value_or(frame.center) : frame.center),
          direction_(direction),
          is_ring_(is_ring),
          is_edge_on_(std::abs(glm::dot(first.direction, direction)) < least_facing),
          across_(direction_of(glm::cross(first.direction, direction))
                      .value_or(frame.axes[(longest_axis(direction * frame.axes) + 1) % 3])) {}

    /// Nothing where the pointer has gone past the line's or the plane's horizon.
    [[nodiscard]] std::optional<double> read(const View& view, const Pixel& pixel) const {
        const Ray ray = view.ray_through(pixel);
        if (!is_ring_) {
            return distance_along(direction_, ray);
        }
        if (!is_edge_on_) {
            return degrees_round(ray);
        }
        const std::optional<double> rolled = distance_along(across_, ray);
        return rolled ? std::optional(*rolled / view.pixel_size_at(center_) * degrees_for_each_pixel) : std::nullopt;
    }

private:
    [[nodiscard]] std::optional<double> distance_along(const Vec3& line, const Ray& ray) const {
        const Vec3 facing = ray.direction - line * glm::dot(ray.direction, line);
        const std::optional<Vec3> point = crossing(ray, facing);
        return point ? std::optional(glm::dot(*point, line)) : std::nullopt;
    }

    [[nodiscard]] std::optional<double> degrees_round(const Ray& ray) const {
        const std::optional<Vec3> point = crossing(ray, direction_);
        if (!point) {
            return std::nullopt;
        }
        return glm::degrees(std::atan2(glm::dot(*point, glm::cross(direction_, across_)), glm::dot(*point, across_)));
    }

    /// From the centre to where the ray crosses a plane through it.
    [[nodiscard]] std::optional<Vec3> crossing(const Ray& ray, const Vec3& normal) const {
        const double distance = glm::dot(center_ - ray.origin, normal) / glm::dot(ray.direction, normal);
        return distance > 0 && distance < max_coordinate ? std::optional(ray.at(distance) - center_) : std::nullopt;
    }

    Vec3 center_;
    Vec3 direction_;
    bool is_ring_;
    bool is_edge_on_;
    Vec3 across_;  ///< The way that the ring's near side goes as it turns.
};

class HandlePull final : public Adjusting {
public:
    HandlePull(const Editor& editor, const Frame& frame, const Vec3& direction, const Pixel& pixel)
        : Adjusting(editor, adjustment_along(editor.adjustment_kind(), frame, direction)),
          gauge_(frame, direction, turns(), view().ray_through(pixel)),
          last_reading_(gauge_.read(view(), pixel)) {}

    bool follow(const std::optional<Pixel>& pixel) override {
        const std::optional<double> reading = pixel ? gauge_.read(view(), *pixel) : std::nullopt;
        const std::optional<Adjuster>& of_selection = adjuster();
        if (!reading || !of_selection) {
            return false;
        }
        // Added up step by step, so that a ring can be turned past half way round.
        const double step = *reading - std::exchange(last_reading_, reading).value_or(*reading);
        pulled_ += turns() ? std::remainder(step, 360) : step;
        return adjust_by(
            of_selection->stepped(pulled_, turns() ? settings().turn_increment : settings().drag_increment));
    }

private:
    BoundedValue gauge_;
    std::optional<double> last_reading_;
    double pulled_ = 0;
};

}  // namespace

std::unique_ptr<Proposal> propose_pull(const Editor& editor, const Frame& frame, const Handle& handle,
                                       const Pixel& pixel) {
    return std::make_unique<HandlePull>(editor, frame, frame.axes[handle.axis] * static_cast<double>(handle.sign),
                                        pixel);
}

}  // namespace trowel
