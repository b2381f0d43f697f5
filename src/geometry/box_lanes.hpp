#pragma once

#include "geometry/lanes.hpp"
#include "geometry/tree.hpp"

// Arithmetic on a node's eight boxes that several searches share.
namespace trowel {

/// Covers the few roundings between a box's floats and a distance worked out from them.
inline constexpr float rounding_allowance = 1 + 0x1p-21F;

/// One box in every lane.
struct OneBox {
    const Node& node;
    unsigned lane;

    [[nodiscard]] Lanes side(unsigned index) const { return Lanes(node.sides[index][lane]); }
};

/// For eight pairs of boxes, the distances between which they meet. They never do if `exit` is the lesser.
struct Meeting {
    Lanes enter;
    Lanes exit;
};

/// The slab test, for one travelling box and a node's eight that stand still.
class Slabs {
public:
    /// Less than this of a unit direction along an axis counts as none.
    static constexpr double least_speed = 1e-20;

    Slabs() = default;
    /// Each side of a moving box starts out shifted by that side of `shift`, which may therefore also grow or shrink
    /// it.
    Slabs(const Vec3& direction, const Box& shift)
        : axes_{along(0, direction, shift), along(1, direction, shift), along(2, direction, shift)} {}

    template <class Mover>
    [[nodiscard]] Meeting meet(const Mover& mover, const Node& node) const {
        const auto on = [&](const Axis& axis) {
            return Meeting{(Lanes(node.sides[axis.back]) - (mover.side(axis.front) + axis.front_shift)) * axis.pace,
                           (Lanes(node.sides[axis.front]) - (mover.side(axis.back) + axis.back_shift)) * axis.pace};
        };
        const Meeting x = on(axes_[0]);
        const Meeting y = on(axes_[1]);
        const Meeting z = on(axes_[2]);
        return {max(max(x.enter, y.enter), z.enter), min(min(x.exit, y.exit), z.exit)};
    }

private:
    struct Axis {
        Lanes pace;  ///< The distance travelled for each unit gained. It is finite, so that no product is NaN.
        Lanes front_shift;
        Lanes back_shift;
        unsigned front;  ///< The side that leads.
        unsigned back;
    };

    static Axis along(int axis, const Vec3& direction, const Box& shift) {
        const double speed = std::abs(direction[axis]) < least_speed ? least_speed : direction[axis];
        const Lanes pace(static_cast<float>(1 / speed));
        if (speed > 0) {
            return {pace, Lanes(shift.high[axis]), Lanes(shift.low[axis]), high_side(axis), low_side(axis)};
        }
        return {pace, Lanes(shift.low[axis]), Lanes(shift.high[axis]), low_side(axis), high_side(axis)};
    }

    std::array<Axis, 3> axes_;
};

/// The greatest `dot(direction, point)` in each of the node's boxes.
[[nodiscard]] inline Lanes reach_of(const Node& node, const glm::vec3& direction) {
    const auto along = [&](int axis) {
        return Lanes(node.sides[direction[axis] > 0 ? high_side(axis) : low_side(axis)]) * Lanes(direction[axis]);
    };
    return along(0) + along(1) + along(2);
}

/// How far from the origin the tree's boxes reach along each axis, either way.
[[nodiscard]] inline Vec3 extent_of(const Tree& tree) {
    const Box box = tree.box(Tree::top);
    return glm::max(glm::abs(box.low), glm::abs(box.high));
}

/// The most by which `reach_of` can be wrong for a node of this tree.
[[nodiscard]] inline double reach_error(const Tree& tree, const Vec3& direction) {
    return glm::dot(extent_of(tree), glm::abs(direction)) * 4 * float_rounding;
}

/// Along one unit axis: when a solid that spans from `low` to `high`, and moves at `speed`, meets each of the node's
/// boxes. It errs only toward meeting sooner and for longer.
[[nodiscard]] inline Meeting meet_along(const Vec3& axis, double low, double high, double speed, const Tree& tree,
                                        const Node& node) {
    const double error = 2 * reach_error(tree, axis) + 8 * float_rounding * std::max(std::abs(low), std::abs(high));
    const Lanes pace(static_cast<float>(1 / (std::abs(speed) < Slabs::least_speed ? Slabs::least_speed : speed)));
    const Lanes first = (Lanes(float_below(-high - error)) - reach_of(node, -axis)) * pace;
    const Lanes second = (reach_of(node, axis) - Lanes(float_below(low - error))) * pace;
    return {min(first, second), max(first, second)};
}

}  // namespace trowel
