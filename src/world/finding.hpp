#pragma once

#include "geometry/region_search.hpp"
#include "world/internals.hpp"

// Searches of a world besides its public ones. Most of these can stop early, so a crowd of objects cannot stall them.
namespace trowel {

/// Calls `visit(table, row)` on the objects whose bounds may meet these, in no useful order, until that answers false.
/// It then answers false too.
template <class Visit>
bool for_each_object_near(const World& world, const Bounds& bounds, Visit visit) {
    return std::ranges::all_of(WorldInternals::tables(world), [&](const ObjectTable* table) {
        return for_each_item_meeting(bounds, table->tree(), [&](std::uint32_t row) { return visit(*table, row); });
    });
}

/// As `World::objects_near`, but nothing if there are more than `most`.
[[nodiscard]] std::optional<std::vector<ObjectId>> objects_near(const World& world, const Bounds& bounds,
                                                                std::size_t most);

}  // namespace trowel
