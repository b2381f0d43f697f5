#pragma once

#include <trowel/tools/sight.hpp>

namespace trowel {

/// How a standing piece that has been picked up follows the pointer: the point at which it was grabbed stays under it.
class PieceGrab {
public:
    /// The world must outlive this.
    PieceGrab(const World& world, ObjectId id, const Piece& piece, const Vec3& point);

    /// Whether the pointer is still about where it grabbed the piece.
    [[nodiscard]] bool is_unmoved(const Sightline& line) const;
    /// Where to aim the piece, given what the pointer's line meets behind it.
    [[nodiscard]] std::optional<Hit> aim(const Sightline& line, std::optional<Hit> hit) const;

private:
    [[nodiscard]] std::optional<Hit> support_under(const Sightline& line, double grabbed_height) const;

    const World& world_;
    ObjectId id_;
    Vec3 point_;
    double height_;   ///< Of that point, over the piece's base.
    Vec3 to_middle_;  ///< Level, from that point to the middle of the cell that the piece is aimed by.
    bool is_inside_;
};

}  // namespace trowel
