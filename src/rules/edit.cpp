#include <trowel/rules/edit.hpp>

#include <algorithm>

namespace trowel {
namespace {

Site site_of_part(const World& world, const Part& part) {
    if (world.areas().empty()) {
        return {.reaches_outside = true};
    }
    const Bounds bounds = bounds_of(part.solid);
    const auto holds_all = [&](const AreaEntry& entry) { return entry.area.holds(bounds, world.lattice()); };
    Site site{.areas = world.areas_near(bounds)};
    std::erase_if(site.areas, [&](const AreaEntry& entry) {
        return !entry.area.meets(bounds, world.lattice()) && !holds_all(entry);
    });
    site.reaches_outside = std::ranges::none_of(site.areas, holds_all);
    return site;
}

Site site_of_piece(const World& world, const Piece& piece) {
    const Lattice& lattice = world.lattice();
    const CellRange own = cells_of(piece.form, piece.placement);
    const Cell across = piece.form.slot == SlotKind::wall ? toward_edge(piece.placement.turns) : Cell{0};
    const CellRange cells{glm::min(own.low, own.low + across), glm::max(own.high, own.high + across)};
    const auto holds = [&](const AreaEntry& entry, const Cell& cell) {
        return entry.area.holds(cell, lattice) || entry.area.holds(cell + across, lattice);
    };
    Site site{cells, world.areas_near({lattice.point_at(cells.low), lattice.point_at(cells.high + 1)})};
    std::erase_if(site.areas, [&](const AreaEntry& entry) {
        bool holds_any = false;
        own.for_each([&](const Cell& cell) { holds_any = holds_any || holds(entry, cell); });
        return !holds_any;
    });
    own.for_each([&](const Cell& cell) {
        const auto holds_this = [&](const AreaEntry& entry) { return holds(entry, cell); };
        site.reaches_outside = site.reaches_outside || std::ranges::none_of(site.areas, holds_this);
    });
    return site;
}

}  // namespace

Site site_of(const World& world, const Object& object) {
    if (const auto* piece = std::get_if<Piece>(&object)) {
        return piece->storage ? Site() : site_of_piece(world, *piece);
    }
    return site_of_part(world, std::get<Part>(object));
}

}  // namespace trowel
