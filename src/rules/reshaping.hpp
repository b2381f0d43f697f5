#pragma once

#include <trowel/rules/motion.hpp>

#include <map>

// What becomes of one object that is mirrored or resized. Whether it may then stand there is for the judge.
namespace trowel {

/// The rotation without any tilt that rounding has given it; nothing if it is truly tilted.
[[nodiscard]] std::optional<Rotation> about_vertical(const Rotation& rotation);

/// Gives objects as they show in a plane. Every shape of part has a true mirror image. A piece takes the turn at which
/// it looks most like its own, and needs an upright plane. For a grid piece that is on a cell's edge or middle.
class Reflector {
public:
    /// The grid must outlive this.
    Reflector(const Grid& grid, const MirrorPlane& plane) : grid_(grid), plane_(plane) {}

    [[nodiscard]] Result<Object> image_of(Object object);

private:
    [[nodiscard]] Result<Object> image_of_piece(Piece piece);
    [[nodiscard]] Result<Object> image_of_free_piece(Piece piece, int turns) const;

    const Grid& grid_;
    MirrorPlane plane_;
    std::map<std::string, int> turns_by_piece_;
};

/// Moves outward the side that most nearly faces `direction`, and leaves the opposite one. A ball or a cylinder stays
/// round.
[[nodiscard]] Solid stretched(Solid solid, const Vec3& direction, double distance);

[[nodiscard]] Solid scaled(Solid solid, double factor, const Vec3& pivot);

/// Leaves the part of no use if it refuses.
[[nodiscard]] std::optional<Refusal> move_part(Part& part, const Motion& motion);

}  // namespace trowel
