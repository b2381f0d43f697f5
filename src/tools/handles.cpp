#include "geometry/axes.hpp"
#include "geometry/cluster_index.hpp"
#include "rules/build_geometry.hpp"
#include "tools/frame.hpp"
#include "tools/handle_layout.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/handles.hpp>

namespace trowel {
namespace {

using Kind = Adjustment::Kind;

// In pixels.
constexpr double arrow_start = 22;
constexpr double arrow_end = 105;
constexpr double ring_radius = 90;
constexpr double knob_gap = 14;
constexpr double nearest_knob = 34;
constexpr double knob_width = 20;
constexpr double grasp = 14;

/// An axis that points at the viewer more nearly than this gives the pointer nothing to slide along.
constexpr double end_on = 0.985;
constexpr int degrees_between_points = 6;

/// A frame as one view has it.
struct Seen {
    const Frame& frame;
    const View& view;
    double pixel_size;
    Vec3 toward_viewer;

    /// Empty if any of it is behind the viewer.
    [[nodiscard]] std::vector<Pixel> path_of(const std::vector<Vec3>& offsets) const {
        std::vector<Pixel> path;
        for (const Vec3& offset : offsets) {
            const std::optional<Pixel> pixel = view.pixel_of(frame.center + offset);
            if (!pixel) {
                return {};
            }
            path.push_back(*pixel);
        }
        return path;
    }
};

Handle arrow(const Seen& seen, int axis) {
    const Vec3 step = seen.frame.axes[axis] * seen.pixel_size;
    return {.axis = axis, .path = seen.path_of({step * arrow_start, step * arrow_end})};
}

Handle ring(const Seen& seen, int axis) {
    const Vec3& normal = seen.frame.axes[axis];
    const double facing = glm::dot(normal, seen.toward_viewer);
    const Vec3 nearest = std::abs(facing) > end_on ? seen.frame.axes[(axis + 1) % 3]
                                                   : glm::normalize(seen.toward_viewer - normal * facing);
    const int half_span = std::abs(facing) > 0.9 ? 180 : 102;
    std::vector<Vec3> offsets;
    for (int degrees = -half_span; degrees <= half_span; degrees += degrees_between_points) {
        offsets.push_back(Rotation::about(normal, degrees).matrix() * nearest * (ring_radius * seen.pixel_size));
    }
    return {.axis = axis, .path = seen.path_of(offsets)};
}

Handle knob(const Seen& seen, int axis, int sign) {
    const Vec3 outward = seen.frame.axes[axis] * static_cast<double>(sign);
    const double distance =
        std::max(seen.frame.size[axis] / 2 + knob_gap * seen.pixel_size, nearest_knob * seen.pixel_size);
    return {axis, sign, seen.path_of({outward * distance}), glm::dot(outward, seen.toward_viewer) < -0.05};
}

/// Slides each knob on a far side outward, until it is from under the others.
void spread_knobs(std::vector<Handle>& knobs, const Pixel& middle) {
    for (Handle& knob : knobs) {
        const auto covers_it = [&](const Handle& other) {
            return &other != &knob && glm::distance(other.path[0], knob.path[0]) < knob_width;
        };
        const Pixel outward = knob.path[0] - middle;
        while (knob.is_far && glm::length(outward) > 1 && std::ranges::any_of(knobs, covers_it)) {
            knob.path[0] += glm::normalize(outward);
        }
    }
}

double distance_to_path(const Pixel& pixel, const std::vector<Pixel>& path) {
    double least = glm::distance(pixel, path.front());
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Pixel along = path[index] - path[index - 1];
        const double share = glm::dot(pixel - path[index - 1], along) / std::max(glm::dot(along, along), 1e-9);
        least = std::min(least, glm::distance(pixel, path[index - 1] + along * std::clamp(share, 0.0, 1.0)));
    }
    return least;
}

}  // namespace

Frame Frame::around(const Build& build, bool local, const Lattice& lattice) {
    return frame_around(build, local, Grid{lattice});
}

Spot own_frame_of(const Object& object, const Lattice& lattice) {
    const auto* piece = std::get_if<Piece>(&object);
    return piece != nullptr ? pose_of(*piece, lattice).spot() : std::get<Part>(object).solid.spot();
}

Mat3 own_axes_of(const World& world, ObjectId id) {
    const std::optional<Object> object = world.object_now(id);
    return object ? own_frame_of(*object, world.lattice()).rotation.matrix() : Mat3{1};
}

Frame frame_around(const Build& build, bool local, const Grid& grid) {
    if (has_pieces(build)) {
        return {.center = pivot_of(build, grid), .size = bounds_of(build, grid).size(), .has_pieces = true};
    }
    const Mat3 axes = local ? std::get<Part>(build.front()).solid.rotation.matrix() : Mat3{1};
    Bounds extent;
    for (const Object& object : build) {
        const Solid& solid = std::get<Part>(object).solid;
        extent.include(local ? bounds_along(axes, Vec3{0}, solid) : bounds_of(solid));
    }
    return {quantize(axes * extent.center()), axes, quantize(extent.size())};
}

std::vector<Handle> handles_of(Kind kind, const Frame& whole, const View& view) {
    // Knobs stay on the sides that they pull.
    Frame frame = whole;
    frame.center = Adjustment::resizes(kind) ? whole.center : whole.pivot.value_or(whole.center);
    const std::optional<Pixel> middle = view.pixel_of(frame.center);
    if (!middle) {
        return {};
    }
    const Seen seen{frame, view, view.pixel_size_at(frame.center), -view.ray_through(*middle).direction};
    std::vector<Handle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        const bool slides = std::abs(glm::dot(frame.axes[axis], seen.toward_viewer)) < end_on;
        if (kind == Kind::turn && (axis == 1 || !frame.has_pieces)) {
            handles.push_back(ring(seen, axis));
        } else if (kind == Kind::move && slides) {
            handles.push_back(arrow(seen, axis));
        } else if (Adjustment::resizes(kind) && slides && !frame.has_pieces) {
            handles.push_back(knob(seen, axis, 1));
            handles.push_back(knob(seen, axis, -1));
        }
    }
    std::erase_if(handles, [](const Handle& handle) { return handle.path.empty(); });
    if (Adjustment::resizes(kind)) {
        spread_knobs(handles, *middle);
    }
    return handles;
}

Handle* handle_at(std::vector<Handle>& handles, const Pixel& pixel) {
    const auto distance = [&](const Handle& handle) { return distance_to_path(pixel, handle.path); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) <= grasp ? &*nearest : nullptr;
}

Adjustment adjustment_along(Kind kind, const Frame& frame, const Vec3& direction) {
    if (kind != Kind::scale) {
        return {kind, direction, frame.pivot.value_or(frame.center)};
    }
    const int axis = longest_axis(direction * frame.axes);
    if (frame.pivot) {
        // The pulled side follows the pointer, unless the pivot is so near that side that the rest would fly apart.
        const double length = glm::dot(frame.center - *frame.pivot, direction) + frame.size[axis] / 2;
        return {kind, direction, *frame.pivot, length > frame.size[axis] / 4 ? length : frame.size[axis]};
    }
    // From the opposite side, and if that is upright from its foot, so that a build stays on the ground.
    const int upright = longest_axis(up * frame.axes);
    Vec3 pivot = frame.center - direction * (frame.size[axis] / 2);
    if (upright != axis) {
        pivot -= nearest_axis(frame.axes, up) * (frame.size[upright] / 2);
    }
    return {kind, direction, pivot, frame.size[axis]};
}

}  // namespace trowel
