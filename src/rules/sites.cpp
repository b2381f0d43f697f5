#include "rules/sites.hpp"

#include "world/internals.hpp"

#include <algorithm>
#include <iterator>

namespace trowel {
namespace {

Bounds bounds_for_access(const World& world, const Object& object) {
    if (const auto* part = std::get_if<Part>(&object)) {
        return bounds_of(part->put_at ? part->solid.at(*part->put_at) : part->solid);
    }
    Bounds bounds;
    for (const Solid& solid : world.solids_of(object)) {
        bounds.include(bounds_of(solid));
    }
    return bounds;
}

Site site_by_bounds(const World& world, const Object& object, const PlannedAreas& planned, WorkMeter& meter) {
    if (world.areas().empty() && planned.empty()) {
        return {.reaches_outside = true};
    }
    const Bounds bounds = bounds_for_access(world, object);
    const auto holds_all = [&](const AreaEntry& entry) { return entry.area.holds(bounds, world.lattice()); };
    Site site{.areas = planned.near(world, bounds, meter)};
    std::erase_if(site.areas, [&](const AreaEntry& entry) {
        return !entry.area.meets(bounds, world.lattice()) && !holds_all(entry);
    });
    site.reaches_outside = std::ranges::none_of(site.areas, holds_all);
    return site;
}

/// Each of the `own` cells is in the areas that hold it, or the cell that is `across` from it.
Site site_of_cells(const World& world, const CellRange& own, const Cell& across, const PlannedAreas& planned,
                   WorkMeter& meter) {
    const Lattice& lattice = world.lattice();
    const CellRange cells{glm::min(own.low, own.low + across), glm::max(own.high, own.high + across)};
    if (world.areas().empty() && planned.empty()) {
        return {.cells = cells, .reaches_outside = true};
    }
    Site site{cells, planned.near(world, {lattice.point_at(cells.low), lattice.point_at(cells.high + 1)}, meter)};
    const glm::vec<3, std::uint64_t> size = own.size();
    if (!meter.spend(size.x * size.y * size.z * std::max<std::uint64_t>(site.areas.size(), 1))) {
        return site;
    }
    const auto holds = [&](const AreaEntry& entry, const Cell& cell) {
        return entry.area.holds(cell, lattice) || entry.area.holds(cell + across, lattice);
    };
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

/// The cells under what has swung, on the levels of the door's own `cells`.
CellRange cells_of_leaf(const World& world, const Piece& door, const Hinge& hinge, const CellRange& cells) {
    const std::vector<Solid> solids = world.solids_of(door);
    Bounds leaf;
    for (std::size_t index = hinge.fixed_colliders; index < solids.size(); ++index) {
        leaf.include(bounds_of(solids[index]));
    }
    if (leaf.empty()) {
        return cells;
    }
    // A leaf that lies along the edge of a cell, as a wall does, is not in the cell beyond.
    const Vec3 margin = glm::min(leaf.size() / 2.0, Vec3{world.lattice().cell_size / 4});
    const Cell low = world.lattice().cell_at(leaf.low + margin);
    const Cell high = world.lattice().cell_at(leaf.high - margin);
    return {{low.x, cells.low.y, low.z}, {std::max(low.x, high.x), cells.high.y, std::max(low.z, high.z)}};
}

/// The parts of `range` that lie beyond `inner` along x or along z.
std::vector<CellRange> ranges_beyond(const CellRange& range, const CellRange& inner) {
    std::vector<CellRange> ranges;
    for (const int axis : {0, 2}) {
        CellRange below = range;
        below.high[axis] = std::min(range.high[axis], inner.low[axis] - 1);
        CellRange above = range;
        above.low[axis] = std::max(range.low[axis], inner.high[axis] + 1);
        for (const CellRange& part : {below, above}) {
            if (part.low[axis] <= part.high[axis]) {
                ranges.push_back(part);
            }
        }
    }
    return ranges;
}

void merge_into(Site& site, Site other) {
    site.reaches_outside = site.reaches_outside || other.reaches_outside;
    std::ranges::move(other.areas, std::back_inserter(site.areas));
    std::ranges::sort(site.areas, {}, &AreaEntry::id);
    site.areas.erase(std::ranges::unique(site.areas, {}, &AreaEntry::id).begin(), site.areas.end());
}

}  // namespace

PlannedAreas::PlannedAreas(std::span<const Write<ObjectId, Area>> writes) {
    if (writes.empty()) {
        return;
    }
    auto table = std::make_shared<AreaTable>();
    for (const auto& [id, area] : writes) {
        ids_.push_back(id);
        table->store(id, area);
    }
    table_ = std::move(table);
}

std::vector<AreaEntry> PlannedAreas::near(const World& world, const Bounds& bounds, WorkMeter& meter) const {
    std::vector<AreaEntry> areas = WorldInternals::areas(world).near(bounds, meter);
    if (table_) {
        std::erase_if(areas, [&](const AreaEntry& entry) { return std::ranges::binary_search(ids_, entry.id); });
        std::ranges::move(table_->near(bounds, meter), std::back_inserter(areas));
        std::ranges::sort(areas, {}, &AreaEntry::id);
    }
    return areas;
}

std::optional<AreaEntry> PlannedAreas::marked_by(ObjectId piece) const {
    return table_ ? table_->marked_by(piece) : std::nullopt;
}

Site site_of(const World& world, const Object& object, const PlannedAreas& planned, WorkMeter& meter) {
    const auto* piece = std::get_if<Piece>(&object);
    if (piece == nullptr || (piece->is_free() && !piece->storage)) {
        return site_by_bounds(world, object, planned, meter);
    }
    const Cell across = piece->form.slot == SlotKind::wall ? toward_edge(piece->placement.turns) : Cell{0};
    return piece->storage ? Site()
                          : site_of_cells(world, cells_of(piece->form, piece->placement), across, planned, meter);
}

Site arrival_site(const World& world, const Edit& edit, const PlannedAreas& planned, WorkMeter& meter) {
    Site site = site_of(world, *edit.arriving(), planned, meter);
    const auto* door = std::get_if<Piece>(edit.arriving());
    const bool swings_out = door != nullptr && door->swing != 0 && edit.action != Action::alter;
    const PieceKind* kind = swings_out ? world.grid().kind_named(door->name) : nullptr;
    if (kind != nullptr && kind->hinge && site.cells) {
        const CellRange cells = *site.cells;
        for (const CellRange& range : ranges_beyond(cells_of_leaf(world, *door, *kind->hinge, cells), cells)) {
            merge_into(site, site_of_cells(world, range, Cell{0}, planned, meter));
        }
    }
    return site;
}

const Site& SiteFinder::find(const Edit& edit, const Object& object) {
    const auto* part = keeps_region_ ? std::get_if<Part>(&object) : nullptr;
    if (part != nullptr && !part->put_at && is_in_region(part->solid)) {
        std::ignore = state_.meter.spend(region_site_.areas.size());
        return region_site_;
    }
    site_ = &object == edit.arriving() ? arrival_site(world_, edit, state_.restored_areas, state_.meter)
                                       : site_of(world_, object, {}, state_.meter);
    return site_;
}

bool SiteFinder::is_in_region(const Solid& solid) {
    constexpr int objects_between_tries = 16;
    // However it is turned, and well clear of any tolerance.
    const double radius = (solid.size.x + solid.size.y + solid.size.z) / 2 + 1;
    const Bounds bounds{solid.position - radius, solid.position + radius};
    const bool is_within = glm::all(glm::lessThanEqual(region_.low, bounds.low)) &&
                           glm::all(glm::lessThanEqual(bounds.high, region_.high));
    if (is_within && area_revision_ == WorldInternals::areas(world_).revision()) {
        return true;
    }
    if (--until_next_try_ > 0) {
        return false;
    }
    const bool is_found = try_region(bounds.grown(reach_));
    reach_ = std::clamp(is_found ? reach_ * 2 : reach_ / 2, 1.0, max_coordinate);
    until_next_try_ = is_found ? 0 : objects_between_tries;
    return is_found;
}

bool SiteFinder::try_region(const Bounds& region) {
    constexpr std::uint64_t most_steps = 128;
    WorkMeter meter(most_steps);
    std::vector<AreaEntry> areas = WorldInternals::areas(world_).near(region, meter);
    const auto holds_all = [&](const AreaEntry& entry) { return entry.area.holds(region, world_.lattice()); };
    std::erase_if(areas, [&](const AreaEntry& entry) {
        return !entry.area.meets(region, world_.lattice()) && !holds_all(entry);
    });
    if (meter.is_exhausted() || !std::ranges::all_of(areas, holds_all)) {
        return false;
    }
    region_ = region;
    region_site_.reaches_outside = areas.empty();
    region_site_.areas = std::move(areas);
    area_revision_ = WorldInternals::areas(world_).revision();
    return true;
}

Site site_of(const World& world, const Object& object, std::span<const Write<ObjectId, Area>> area_writes) {
    WorkMeter meter;
    return site_of(world, object, PlannedAreas(area_writes), meter);
}

}  // namespace trowel
