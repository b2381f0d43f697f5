#pragma once

#include <trowel/rules/motion.hpp>

#include <map>

// What becomes of one object that is mirrored or resized. Whether it may then stand there is for the judge.
namespace trowel {

/// Gives objects as they show in a plane. Every shape of part has a true mirror image. A piece takes the turn at which
/// it looks most like its own, and needs an upright plane on a cell's edge or middle.
class Reflector {
public:
    /// The grid must outlive this.
    Reflector(const Grid& grid, const MirrorPlane& plane) : grid_(grid), plane_(plane) {}

    [[nodiscard]] Result<Object> image_of(Object object);

private:
    [[nodiscard]] Result<Object> image_of_piece(Piece piece);

    const Grid& grid_;
    MirrorPlane plane_;
    std::map<std::string, int> turns_by_piece_;
};

/// Moves outward the side that most nearly faces `direction`, and leaves the opposite one. A ball or a cylinder stays
/// round.
[[nodiscard]] Solid stretched(Solid solid, const Vec3& direction, double distance);

[[nodiscard]] Solid scaled(Solid solid, double factor, const Vec3& pivot);

}  // namespace trowel
