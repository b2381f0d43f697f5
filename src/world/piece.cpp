#include "world/quantization.hpp"
#include "world/record_descriptions.hpp"
#include "world/slots.hpp"

#include <trowel/world/part.hpp>

#include <array>

namespace trowel {
namespace {

constexpr double thickness_in_cells = 0.1;

const Rotation& rotation_of_turns(int turns) {
    static const std::array rotations{Rotation(), Rotation::about(up, 90), Rotation::about(up, 180),
                                      Rotation::about(up, 270)};
    return rotations[static_cast<std::size_t>(turns)];
}

bool has_sound_placement(const Piece& piece) {
    const auto& [cell, turns, spot] = piece.placement;
    if (!piece.is_free()) {
        return !spot && every_cell.contains(cell);
    }
    const bool is_upright = spot && spot->rotation.components()[0] == 0 && spot->rotation.components()[2] == 0;
    return is_upright && is_within_limits(spot->position) && cell == Cell{0} && turns == 0 && piece.lift == 0;
}

}  // namespace

bool Form::is_sound() const {
    return static_cast<int>(slot) < slot_kind_count && CellRange{Cell{1}, Cell{max_form_side}}.contains(size) &&
           (slot != SlotKind::wall || size.x == 1) && (slot != SlotKind::floor || size.y == 1);
}

bool Piece::is_sound() const {
    return !find_out_of_range(*this) && form.is_sound() && has_sound_placement(*this) && attachments.is_sound() &&
           group_path.is_sound() && (storage_team == TeamId::none || storage == PlayerId::none);
}

std::vector<Slot> slots_of(const Form& form, const Placement& placement) {
    std::vector<Slot> slots;
    for_each_slot(form, placement, [&](const Slot& slot) { slots.push_back(slot); });
    return slots;
}

Vec3 origin_in_cells(const Form& form, const Placement& placement) {
    const CellRange cells = cells_of(form, placement);
    Vec3 origin = Vec3(cells.low + cells.high + 1) * 0.5;
    origin.y = cells.low.y;
    return form.slot == SlotKind::wall ? origin + Vec3(toward_edge(placement.turns)) * 0.5 : origin;
}

Spot Pose::spot() const {
    return {origin, rotation != Rotation() ? rotation : rotation_of_turns(turns)};
}

Solid Pose::place(Solid local) const {
    if (rotation != Rotation()) {
        return local.at({origin + rotation.matrix() * local.position, rotation * local.rotation});
    }
    local.position = origin + turned(local.position, turns);
    if (turns != 0) {
        local.rotation = rotation_of_turns(turns) * local.rotation;
    }
    return local;
}

Pose pose_of(const Piece& piece, const Lattice& lattice) {
    if (piece.is_free()) {
        const Spot spot = piece.placement.spot.value_or(Spot());
        return {spot.position, 0, spot.rotation};
    }
    return {quantize(lattice.point_at(origin_in_cells(piece.form, piece.placement)) + up * piece.lift),
            piece.placement.turns};
}

Solid space_of(const Form& form, const Lattice& lattice) {
    Vec3 size = Vec3(form.size) * lattice.spacing();
    if (form.slot == SlotKind::wall || form.slot == SlotKind::floor) {
        size[form.slot == SlotKind::wall ? 0 : 1] = thickness_in_cells * lattice.cell_size;
    }
    return {.position = up * (size.y / 2), .size = size};
}

}  // namespace trowel
