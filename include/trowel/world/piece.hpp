#pragma once

#include <trowel/geometry/solid.hpp>
#include <trowel/world/attachments.hpp>
#include <trowel/world/group_path.hpp>
#include <trowel/world/ids.hpp>
#include <trowel/world/lattice.hpp>

#include <optional>
#include <string>
#include <vector>

namespace trowel {

inline constexpr int max_form_side = 16;

/// What a piece takes up of the grid.
struct Form {
    SlotKind slot = SlotKind::inside;
    /// The size in cells before turning; each from 1 to `max_form_side`. A wall's x is 1, as is a floor's y.
    Cell size{1};

    [[nodiscard]] bool is_sound() const;
    bool operator==(const Form&) const = default;
};

/// Where a piece stands on the grid. An odd side of its footprint is centred on the cell, and an even one runs toward
/// +x or +z before turning.
struct Placement {
    Cell cell{0};
    int turns = 0;  ///< Quarter turns about +y, from 0 to 3.
    /// The position and the rotation of a free piece, whose cell and turns are then zero. No other piece has this.
    std::optional<Spot> spot{};

    bool operator==(const Placement&) const = default;
};

/// An item of a game's palette, standing in the world or kept in storage.
struct Piece {
    std::string name{};
    /// The form that the palette gave the piece when it was last put down. So a piece keeps its slots, and clashes with
    /// no other, whatever becomes of the palette.
    Form form{};
    Placement placement{};
    std::string variant{};  ///< The name of the piece's variant; empty for none.
    double lift = 0;        ///< How far above its level's plane the piece stands, to be on the ground.
    PlayerId placed_by = PlayerId::none;
    /// Whose storage the piece is in, where `none` is the world's. A stored piece stands nowhere.
    std::optional<PlayerId> storage{};
    GroupId group = GroupId::none;  ///< The piece's outermost group; none while it is in storage.
    /// The quarter turn about +y that an open door has made: 1 or -1. It is 0 for a shut door and for any other piece.
    int swing = 0;
    Attachments attachments{};
    /// The team whose storage the piece is in. `storage` is then `PlayerId::none`.
    TeamId storage_team = TeamId::none;
    /// The names and the nesting of the object's groups, of which `group` is the outermost. It is empty if there is
    /// only that group, with no name. Use `group_path_of` and `set_group_path`, which allow for this.
    GroupPath group_path{};

    [[nodiscard]] bool is_free() const { return form.slot == SlotKind::free; }
    /// Whether the piece is valid in a world.
    [[nodiscard]] bool is_sound() const;
    bool operator==(const Piece&) const = default;
};

/// The cells that a piece fills; for a wall, the cells on whose edge it stands.
[[nodiscard]] inline CellRange cells_of(const Form& form, const Placement& placement) {
    if (form.size == Cell{1}) {
        return {placement.cell, placement.cell};
    }
    const Cell first = turned(Cell{-((form.size.x - 1) / 2), 0, -((form.size.z - 1) / 2)}, placement.turns);
    const Cell last = turned(Cell{form.size.x / 2, form.size.y - 1, form.size.z / 2}, placement.turns);
    return {placement.cell + glm::min(first, last), placement.cell + glm::max(first, last)};
}

/// A piece's slots. An inside piece also takes the floors it passes through, and the edges between its cells.
[[nodiscard]] std::vector<Slot> slots_of(const Form& form, const Placement& placement);

/// The bottom centre of the footprint or the edge, measured in cells.
[[nodiscard]] Vec3 origin_in_cells(const Form& form, const Placement& placement);

/// Where a piece's own frame is in the world.
struct Pose {
    Vec3 origin{0};
    int turns = 0;
    Rotation rotation{};  ///< The rotation of a free piece, whose `turns` are 0.

    /// The frame's position and whole rotation, for any piece.
    [[nodiscard]] Spot spot() const;
    /// Takes a solid from the piece's frame to the world's.
    [[nodiscard]] Solid place(Solid local) const;
};

[[nodiscard]] Pose pose_of(const Piece& piece, const Lattice& lattice);

/// The box that fits a form's slots, in the piece's frame. A wall or a floor is a tenth of a cell thick.
[[nodiscard]] Solid space_of(const Form& form, const Lattice& lattice);

}  // namespace trowel
