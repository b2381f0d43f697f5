#include "tools/nudges.hpp"

#include "geometry/axes.hpp"
#include "tools/handle_layout.hpp"

namespace trowel {
namespace {

using Kind = Adjustment::Kind;

// What a nudge goes by while snapping is off.
constexpr double finest_distance = 0.05;
constexpr double finest_degrees = 1;

/// Left and right spin about the vertical, ahead and back tip over, and up and down roll.
Vec3 axis_of_nudged_turn(const Vec3& direction) {
    return {direction.z, direction.x, direction.y};
}

}  // namespace

Vec3 level_rightward(const Editor& editor) {
    const Vec3 rightward = editor.sight().view.rightward();
    return direction_of({rightward.x, 0, rightward.z}).value_or(Vec3{1, 0, 0});
}

std::optional<Nudge> nudge_toward(const Editor& editor, const Vec3& direction) {
    const std::optional<Frame> frame = editor.is_selecting() ? editor.frame() : std::nullopt;
    if (!frame) {
        return std::nullopt;
    }
    const Kind kind = editor.adjustment_kind();
    // Taken from one another, so that no two keys share an axis when the view is on a diagonal.
    const Vec3 upward = nearest_axis(frame->axes, up);
    const Vec3 across = level_rightward(editor);
    const Vec3 rightward = nearest_axis(frame->axes, across - upward * glm::dot(across, upward));
    const Mat3 seen(rightward, upward, glm::cross(rightward, upward));
    // A resize has one side for each pair of keys, which right, ahead and up push out.
    const double sign = Adjustment::resizes(kind) && direction.x + direction.y - direction.z < 0 ? -1 : 1;
    const Vec3 way = seen * (kind == Kind::turn ? axis_of_nudged_turn(direction) : direction * sign);
    const double increment = kind == Kind::turn ? editor.settings().turn_increment : editor.settings().drag_increment;
    const double finest = kind == Kind::turn ? finest_degrees : finest_distance;
    return Nudge{adjustment_along(kind, *frame, nearest_axis(frame->axes, way)), increment > 0 ? increment : finest,
                 sign};
}

}  // namespace trowel
