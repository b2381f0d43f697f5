#pragma once

#include "net/room/map_rect.hpp"

#include <compare>
#include <vector>

namespace trowel {

/// The part of the map that a page holds, as square tiles of any height. It follows the page a tile at a time, so that
/// the work of moving far can be spread out.
///
/// Once complete it covers all within the radius of the focus, and within half of it of the hand. It lets go of a tile
/// only well beyond that, so that moving to and fro sends nothing twice.
class Interest {
public:
    explicit Interest(double radius);

    void follow(const Vec3& focus, const std::optional<Vec3>& hand);
    /// Takes in the nearest tile that is missing, or else lets one go, and gives its column. Nothing once it is
    /// complete.
    [[nodiscard]] std::optional<Bounds> step();

    [[nodiscard]] bool covers(const Bounds& bounds) const;
    /// Whether it covers all of the bounds, and not only some.
    [[nodiscard]] bool contains(const Bounds& bounds) const;
    /// It covers nothing that lies outside this.
    [[nodiscard]] const MapRect& rect() const { return rect_; }
    [[nodiscard]] const Vec3& focus() const { return focus_; }
    [[nodiscard]] double radius() const;

private:
    struct Tile {
        int x = 0;
        int z = 0;

        auto operator<=>(const Tile&) const = default;
    };

    [[nodiscard]] Tile tile_at(const Vec3& point) const;
    [[nodiscard]] Bounds column_of(const Tile& tile) const;
    [[nodiscard]] bool is_in_range(const Tile& tile, int margin) const;
    void plan();

    double tile_size_;
    Vec3 focus_{0};
    std::optional<Vec3> hand_;
    bool has_plan_ = false;
    std::vector<Tile> covered_;  ///< In ascending order.
    std::vector<Tile> missing_;  ///< The nearest is last.
    std::vector<Tile> spare_;
    MapRect rect_;
};

}  // namespace trowel
