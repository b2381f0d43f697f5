#pragma once

#include <trowel/world/piece.hpp>

namespace trowel {

/// As `slots_of`, with no allocation.
template <class Visit>
void for_each_slot(const Form& form, const Placement& placement, Visit visit) {
    if (form.slot == SlotKind::free) {
        return;
    }
    const CellRange cells = cells_of(form, placement);
    cells.for_each([&](const Cell& cell) {
        visit(Slot::at(cell, form.slot, placement.turns));
        if (form.slot != SlotKind::inside) {
            return;
        }
        for (const auto& [axis, side] :
             {std::pair(0, Slot::Side::low_x), std::pair(1, Slot::Side::floor), std::pair(2, Slot::Side::low_z)}) {
            if (cell[axis] > cells.low[axis]) {
                visit(Slot{cell, side});
            }
        }
    });
}

}  // namespace trowel
