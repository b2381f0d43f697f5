#include <trowel/rules/edit.hpp>

#include <algorithm>

namespace trowel {
namespace {

using PlannedAreas = std::span<const Write<ObjectId, Area>>;

bool is_near_on_map(const Bounds& first, const Bounds& second) {
    const Vec3 gap = glm::max(first.low - second.high, second.low - first.high);
    return std::max(gap.x, gap.z) <= touch_tolerance;
}

std::vector<AreaEntry> areas_near(const World& world, const Bounds& bounds, PlannedAreas writes) {
    std::vector<AreaEntry> areas = world.areas_near(bounds);
    if (writes.empty()) {
        return areas;
    }
    std::erase_if(areas, [&](const AreaEntry& entry) {
        return std::ranges::binary_search(writes, entry.id, {}, &Write<ObjectId, Area>::id);
    });
    for (const auto& [id, area] : writes) {
        if (area && is_near_on_map(area->outline(), bounds)) {
            areas.push_back({id, *area});
        }
    }
    std::ranges::sort(areas, {}, &AreaEntry::id);
    return areas;
}

Site site_of_part(const World& world, const Part& part, PlannedAreas writes) {
    if (world.areas().empty() && writes.empty()) {
        return {.reaches_outside = true};
    }
    const Bounds bounds = bounds_of(part.put_at ? part.solid.at(*part.put_at) : part.solid);
    const auto holds_all = [&](const AreaEntry& entry) { return entry.area.holds(bounds, world.lattice()); };
    Site site{.areas = areas_near(world, bounds, writes)};
    std::erase_if(site.areas, [&](const AreaEntry& entry) {
        return !entry.area.meets(bounds, world.lattice()) && !holds_all(entry);
    });
    site.reaches_outside = std::ranges::none_of(site.areas, holds_all);
    return site;
}

Site site_of_piece(const World& world, const Piece& piece, PlannedAreas writes) {
    const Lattice& lattice = world.lattice();
    const CellRange own = cells_of(piece.form, piece.placement);
    const Cell across = piece.form.slot == SlotKind::wall ? toward_edge(piece.placement.turns) : Cell{0};
    const CellRange cells{glm::min(own.low, own.low + across), glm::max(own.high, own.high + across)};
    if (world.areas().empty() && writes.empty()) {
        return {.cells = cells, .reaches_outside = true};
    }
    const auto holds = [&](const AreaEntry& entry, const Cell& cell) {
        return entry.area.holds(cell, lattice) || entry.area.holds(cell + across, lattice);
    };
    Site site{cells, areas_near(world, {lattice.point_at(cells.low), lattice.point_at(cells.high + 1)}, writes)};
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

Site site_of(const World& world, const Object& object, PlannedAreas area_writes) {
    if (const auto* piece = std::get_if<Piece>(&object)) {
        return piece->storage ? Site() : site_of_piece(world, *piece, area_writes);
    }
    return site_of_part(world, std::get<Part>(object), area_writes);
}

}  // namespace trowel
