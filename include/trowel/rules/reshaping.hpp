#pragma once

#include <trowel/rules/refusal.hpp>
#include <trowel/world/grid.hpp>
#include <trowel/world/object.hpp>

// What becomes of one object that is moved, mirrored or resized. Whether it may then stand there is for the judge.
namespace trowel {

/// A turn about a pivot, and then a shift.
struct Motion {
    Rotation rotation{};
    Vec3 pivot{0};
    Vec3 offset{0};

    /// Anticlockwise as seen from the tip of `axis`; `invalid` if that is zero, or a number is not finite.
    [[nodiscard]] static Result<Motion> turning(const Vec3& axis, double degrees, const Vec3& pivot);

    [[nodiscard]] Vec3 apply(const Vec3& point) const {
        return rotation == Rotation() ? point + offset : pivot + rotation.matrix() * (point - pivot) + offset;
    }

    bool operator==(const Motion&) const = default;
};

/// A piece takes only quarter turns about the vertical, and only what leaves it on the grid.
[[nodiscard]] Result<Object> moved(Object object, const Motion& motion, const Lattice& lattice);

/// A plane that is square to one of the world's axes.
struct MirrorPlane {
    int axis = 0;  ///< 0, 1 or 2, for x, y or z.
    double position = 0;
};

/// Gives objects as they show in a plane. Every shape of part has a true mirror image. A piece takes the turn at which
/// it looks most like its own, and needs an upright plane on a cell's edge or middle.
class Reflector {
public:
    /// The grid must outlive this.
    Reflector(const Grid& grid, const MirrorPlane& plane) : grid_(grid), plane_(plane) {}

    [[nodiscard]] Result<Object> image_of(Object object);

private:
    [[nodiscard]] Result<Object> image_of_piece(const Piece& piece);

    const Grid& grid_;
    MirrorPlane plane_;
    std::map<std::string, int> turns_by_piece_;
};

/// Moves outward the side that most nearly faces `direction`, and leaves the opposite one. A ball or a cylinder stays
/// round.
[[nodiscard]] Solid stretched(Solid solid, const Vec3& direction, double distance);

[[nodiscard]] Solid scaled(Solid solid, double factor, const Vec3& pivot);

}  // namespace trowel
