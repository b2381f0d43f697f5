#include "rules/claim_loss.hpp"

#include "rules/sites.hpp"
#include "world/id_lists.hpp"

namespace trowel {
namespace {

bool is_on_land_of(PlayerId owner, const Site& site) {
    const auto is_owners = [&](const AreaEntry& entry) { return entry.area.owner == owner; };
    return !site.reaches_outside && std::ranges::any_of(site.areas, is_owners);
}

/// Null if it will not stand.
const Object* object_after(std::span<const Edit> edits, ObjectId id, const Object& before) {
    const auto edit = std::ranges::lower_bound(edits, id, {}, &Edit::id);
    return edit != edits.end() && edit->id == id ? edit->arriving() : &before;
}

std::vector<ObjectId> stranded_by(const World& world, const Area& claim, std::span<const Edit> edits,
                                  const PlannedAreas& planned, WorkMeter& meter) {
    const Bounds outline = claim.outline();
    const Vec3 height = up * (2 * max_coordinate);
    std::vector<ObjectId> ids = world.objects_near({outline.low - height, outline.high + height});
    std::erase_if(ids, [&](ObjectId id) {
        const std::optional<Object> before = meter.spend(4) ? world.object(id) : std::nullopt;
        const Object* after = before ? object_after(edits, id, *before) : nullptr;
        return after == nullptr || !is_on_land_of(claim.owner, site_of(world, *before, {}, meter)) ||
               is_on_land_of(claim.owner, site_of(world, *after, planned, meter));
    });
    return ids;
}

}  // namespace

ClaimLoss claim_loss_of(const World& world, std::span<const Edit> edits, std::span<const Write<ObjectId, Area>> areas,
                        WorkMeter& meter) {
    const PlannedAreas planned(areas);
    ClaimLoss loss;
    std::vector<ObjectId> stranded;
    for (const auto& [id, after] : areas) {
        const auto before = world.areas().find(id);
        const bool is_claim = before != world.areas().end() && before->second.marker != ObjectId::none;
        if (is_claim && (!after || after->position != before->second.position) && !meter.is_exhausted()) {
            loss.ends_claim = loss.ends_claim || !after;
            std::ranges::copy(stranded_by(world, before->second, edits, planned, meter), std::back_inserter(stranded));
        }
    }
    sort_and_drop_repeats(stranded);
    loss.stranded = stranded.size();
    return loss;
}

}  // namespace trowel
