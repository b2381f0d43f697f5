#pragma once

#include <trowel/geometry/math.hpp>

#include <cstdint>

namespace trowel {

/// The coordinates of a grid cell, in which y is the level.
using Cell = glm::ivec3;

/// No lattice reaches further than this from cell zero.
inline constexpr Cell furthest_cell{1'000'000, 100'000, 1'000'000};

/// A box of cells, with both ends included.
struct CellRange {
    Cell low{0};
    Cell high{0};

    [[nodiscard]] bool contains(const Cell& cell) const { return glm::clamp(cell, low, high) == cell; }
    [[nodiscard]] bool contains(const CellRange& range) const { return contains(range.low) && contains(range.high); }
    [[nodiscard]] Cell size() const { return high - low + 1; }

    template <class Visit>
    void for_each(Visit visit) const {
        for (int y = low.y; y <= high.y; ++y) {
            for (int z = low.z; z <= high.z; ++z) {
                for (int x = low.x; x <= high.x; ++x) {
                    visit(Cell{x, y, z});
                }
            }
        }
    }

    bool operator==(const CellRange&) const = default;
};

inline constexpr CellRange every_cell{{-furthest_cell.x, -furthest_cell.y, -furthest_cell.z}, furthest_cell};
inline constexpr double min_cell_size = 0.05;
inline constexpr double max_cell_size = 128;

/// The grid that pieces stand on.
struct Lattice {
    double cell_size = 2;           ///< The width of one cell; from `min_cell_size` to `max_cell_size`.
    double level_height = 2;        ///< The height of one cell; from `min_cell_size` to `max_cell_size`.
    Vec3 origin{0};                 ///< The low corner of cell zero.
    CellRange bounds = every_cell;  ///< Where pieces may stand.

    [[nodiscard]] Vec3 spacing() const { return {cell_size, level_height, cell_size}; }
    /// A point in the world, from one that is measured in cells.
    [[nodiscard]] Vec3 point_at(const Vec3& cells) const { return origin + cells * spacing(); }
    /// A point measured in cells, from one in the world.
    [[nodiscard]] Vec3 in_cells(const Vec3& point) const { return (point - origin) / spacing(); }
    /// The cell that contains a point. A point on a boundary is in the higher cell.
    [[nodiscard]] Cell cell_at(const Vec3& point) const { return floor_cell(in_cells(point)); }

    /// Rounds down to a cell, allowing for rounding error. A point far past `furthest_cell` is brought just past it.
    [[nodiscard]] static Cell floor_cell(const Vec3& cells) {
        const Vec3 limit(furthest_cell + 100);
        return glm::clamp(glm::floor(cells + 1e-9), -limit, limit);
    }

    bool operator==(const Lattice&) const = default;
};

/// A cell has three kinds of slot, so a floor, four walls and a chest can share it. A `free` piece takes no slot, and
/// stands at any position. The numbers are saved.
enum class SlotKind : std::uint8_t { inside = 0, floor = 1, wall = 2, free = 3 };
inline constexpr int slot_kind_count = 4;

/// A place for at most one piece. An edge between two cells is one slot, whichever of them names it.
struct Slot {
    enum class Side : std::uint8_t { inside, floor, low_x, low_z };

    Cell cell{0};
    Side side = Side::inside;

    /// A cell's slot of this kind. A wall at 0, 1, 2 or 3 turns is on the low-x, high-z, high-x or low-z edge.
    [[nodiscard]] static Slot at(const Cell& cell, SlotKind kind, int turns = 0);
    /// The cell across a wall's edge from `cell`; for any other slot, `cell` itself.
    [[nodiscard]] Cell other_cell() const;

    bool operator==(const Slot&) const = default;
};

/// Turns an offset by quarter turns about +y. One turn takes (x, z) to (z, -x).
template <class Vector>
[[nodiscard]] Vector turned(Vector offset, int turns) {
    if ((turns & 1) != 0) {
        offset = Vector{offset.z, offset.y, 0 - offset.x};
    }
    if ((turns & 2) != 0) {
        offset = Vector{0 - offset.x, offset.y, 0 - offset.z};
    }
    return offset;
}

/// The step from a wall's cell toward its edge.
[[nodiscard]] inline Cell toward_edge(int turns) {
    return turned(Cell{-1, 0, 0}, turns);
}

inline Slot Slot::at(const Cell& cell, SlotKind kind, int turns) {
    if (kind != SlotKind::wall) {
        return {cell, kind == SlotKind::floor ? Side::floor : Side::inside};
    }
    return {glm::max(cell, cell + toward_edge(turns)), turns % 2 == 0 ? Side::low_x : Side::low_z};
}

inline Cell Slot::other_cell() const {
    return cell - Cell{side == Side::low_x ? 1 : 0, 0, side == Side::low_z ? 1 : 0};
}

}  // namespace trowel
