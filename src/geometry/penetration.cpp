#include "geometry/penetration.hpp"

#include "geometry/convex.hpp"

namespace trowel {
namespace {

/// The least overlap of two solids' shadows, over the axes that have been tried.
class LeastOverlap {
public:
    LeastOverlap(const Solid& first, const Solid& second) : first_(first), second_(second) {}

    [[nodiscard]] double depth() const { return depth_; }

    void try_axis(const Vec3& axis) {
        if (const std::optional<Vec3> way = direction_of(axis)) {
            depth_ = std::min({depth_, reach_of(first_, *way) + reach_of(second_, -*way),
                               reach_of(first_, -*way) + reach_of(second_, *way)});
        }
    }

    /// Its flat faces, and for a round shape the normal of its side toward the other solid.
    void try_faces_of(const Solid& solid) {
        const Convex convex(solid);
        const Mat3 axes = solid.rotation.matrix();
        for (const Vec3& axis : convex.face_axes()) {
            try_axis(axes * axis);
        }
        if (convex.is_round()) {
            const Vec3 between = second_.position - first_.position;
            try_axis(solid.shape == Shape::ball ? between : between - axes[0] * glm::dot(between, axes[0]));
        }
    }

private:
    const Solid& first_;
    const Solid& second_;
    double depth_ = unlimited;
};

}  // namespace

double penetration_depth(const Solid& first, const Solid& second) {
    LeastOverlap least(first, second);
    least.try_axis(up);
    least.try_faces_of(first);
    least.try_faces_of(second);
    const Mat3 first_axes = first.rotation.matrix();
    const Mat3 second_axes = second.rotation.matrix();
    for (const Vec3& edge : Convex(first).edge_axes()) {
        for (const Vec3& other_edge : Convex(second).edge_axes()) {
            least.try_axis(glm::cross(first_axes * edge, second_axes * other_edge));
        }
    }
    return least.depth();
}

}  // namespace trowel
