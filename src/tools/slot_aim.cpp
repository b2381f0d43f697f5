#include "rules/footing.hpp"

#include <trowel/tools/free_aim.hpp>
#include <trowel/tools/slot_aim.hpp>

#include <algorithm>

namespace trowel {
namespace {

/// Far enough off a face to be clear of it, whatever the rounding.
constexpr double just_outside = 2 * touch_tolerance;

/// The placement whose footprint has this low corner.
Placement with_low_corner(const Form& form, const Cell& low, int turns) {
    return {low - cells_of(form, {Cell{0}, turns}).low, turns};
}

/// Covers the cells that a footprint of the same turned size would at rest, so an even one spins in place.
Placement around(const Form& form, const Cell& cell, int turns) {
    const Cell size = cells_of(form, {Cell{0}, turns}).size();
    return with_low_corner(form, cell - Cell{(size.x - 1) / 2, 0, (size.z - 1) / 2}, turns);
}

Cell cell_beside(const World& world, const Hit& hit) {
    Cell cell = world.lattice().cell_at(hit.point + hit.normal * just_outside);
    const std::optional<Piece> piece = world.piece(hit.object);
    if (!piece || piece->form.slot != SlotKind::inside) {
        return cell;
    }
    // A thin post or a ramp's slope is within its own cells, and what is beside it is beyond them.
    const Vec3 lean = glm::abs(hit.normal);
    const int sideways = lean.x >= lean.z ? 0 : 2;
    const int axis = lean.y + 1e-6 >= lean[sideways] ? 1 : sideways;
    if (const CellRange own = cells_of(piece->form, piece->placement); own.contains(cell)) {
        cell[axis] = hit.normal[axis] > 0 ? own.high[axis] + 1 : own.low[axis] - 1;
    }
    return cell;
}

Cell cell_on_nearest_plane(const Lattice& lattice, const Hit& hit) {
    const Vec3 cells = lattice.in_cells(hit.point + hit.normal * Vec3{just_outside, 0, just_outside});
    return Lattice::floor_cell(cells + up * 0.5);
}

Placement nearest_edge(const World& world, const Hit& hit) {
    const Vec3 cells = world.lattice().in_cells(hit.point + hit.normal * just_outside);
    const Cell cell = Lattice::floor_cell(cells);
    if (const std::optional<Piece> wall = world.piece(hit.object);
        wall && wall->form.slot == SlotKind::wall && hit.normal.y > 0.5) {
        const CellRange own = cells_of(wall->form, wall->placement);
        Cell above = glm::clamp(cell, own.low, own.high);
        above.y = own.high.y + 1;
        return {above, wall->placement.turns};
    }
    const Vec3 within = cells - Vec3(cell);
    const std::array distances{within.x, 1 - within.z, 1 - within.x, within.z};
    return {cell, static_cast<int>(std::ranges::min_element(distances) - distances.begin())};
}

Placement aim_by_slot(const World& world, const Form& form, const Hit& hit, int turns) {
    if (form.slot != SlotKind::wall) {
        const bool is_floor = form.slot == SlotKind::floor;
        return around(form, is_floor ? cell_on_nearest_plane(world.lattice(), hit) : cell_beside(world, hit), turns);
    }
    const Placement edge = nearest_edge(world, hit);
    return turns % 2 == 0 ? around(form, edge.cell, edge.turns)
                          : around(form, edge.cell + toward_edge(edge.turns), (edge.turns + 2) % 4);
}

/// How many whole steps of `size` cells lie between a piece's first cell and a point, in either direction.
int steps_to(double cells, int first, int size) {
    return static_cast<int>(std::clamp<double>(std::floor((cells - first) / size), 1 - max_run_side, max_run_side - 1));
}

std::vector<Placement> lay_rectangle(const Form& form, const Placement& first, const Vec3& end) {
    const CellRange cells = cells_of(form, first);
    const Cell steps{steps_to(end.x, cells.low.x, cells.size().x), 0, steps_to(end.z, cells.low.z, cells.size().z)};
    std::vector<Placement> run;
    CellRange{glm::min(steps, 0), glm::max(steps, 0)}.for_each(
        [&](const Cell& step) { run.push_back({first.cell + step * cells.size(), first.turns}); });
    return run;
}

std::vector<Placement> lay_line(const Form& form, Placement first, const Vec3& start, const Vec3& end) {
    const Vec3 travel = end - start;
    const int axis = std::abs(travel.x) > std::abs(travel.z) ? 0 : 2;
    // A drag across the first wall turns it, about the corner nearest to where it began.
    if (const bool runs_along_x = first.turns % 2 == 1; runs_along_x != (axis == 0) && std::abs(travel[axis]) > 0.75) {
        Cell corner = Lattice::floor_cell(start + 0.5);
        corner.y = first.cell.y;
        corner[axis] -= travel[axis] < 0 ? form.size.z : 0;
        first = with_low_corner(form, corner, axis == 0 ? 3 : 0);
    }
    const Vec3 along = first.turns % 2 == 1 ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
    return lay_rectangle(form, first, glm::mix(Vec3(cells_of(form, first).low), end, along));
}

}  // namespace

Placement aim_piece(const Game& game, const World& world, const PieceKind& kind, const Hit& hit, int turns) {
    if (kind.form.slot == SlotKind::free) {
        return {.spot = aim_free_piece(game, world, kind, hit, {turns})};
    }
    Placement placement = aim_by_slot(world, kind.form, hit, turns & 3);
    if (kind.grounded) {
        // Aimed at a deck it stays there, to be refused, instead of going out of sight underneath.
        const int ground_level = at_ground_level(world, kind.form, placement).cell.y;
        placement.cell.y = hit.solid && hit.normal.y > 0.5 ? std::max(placement.cell.y, ground_level) : ground_level;
    } else if (!hit.solid && is_buried(game, world, {.form = kind.form, .placement = placement})) {
        ++placement.cell.y;
    }
    // The ground may be lower than the grid goes, as a seabed is.
    placement.cell.y = std::max(placement.cell.y, world.lattice().bounds.low.y);
    return placement;
}

std::vector<Placement> lay_run(const Lattice& lattice, const Form& form, const Placement& first, const Vec3& start,
                               const Vec3& end) {
    if (form.slot == SlotKind::inside || form.slot == SlotKind::free) {
        return {first};
    }
    return form.slot == SlotKind::floor ? lay_rectangle(form, first, lattice.in_cells(end))
                                        : lay_line(form, first, lattice.in_cells(start), lattice.in_cells(end));
}

}  // namespace trowel
