#include "rules/plan.hpp"
#include "rules/targets.hpp"
#include "world/id_lists.hpp"

#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/warnings.hpp>
#include <trowel/world/ground.hpp>

namespace trowel {
namespace {

using AreaWrite = Write<ObjectId, Area>;

bool names_claims_piece(const World& world, Command command) {
    return std::ranges::any_of(targets_of(command), [&](ObjectId id) { return world.area_marked_by(id).has_value(); });
}

/// The claims whose pieces are edited, as they will be, in ascending order.
std::vector<AreaWrite> claims_after(const Game& game, const World& world, std::span<const Edit> edits) {
    std::vector<AreaWrite> writes;
    for (const Edit& edit : edits) {
        std::optional<AreaEntry> held = world.area_marked_by(edit.id);
        const auto* piece = std::get_if<Piece>(edit.arriving());
        if (held && piece == nullptr) {
            writes.push_back({held->id, std::nullopt});
        } else if (const auto moved = held ? claim_of(game, *piece, held->area.owner) : std::nullopt) {
            held->area.position = moved->position;
            writes.push_back({held->id, held->area});
        }
    }
    std::ranges::sort(writes, {}, &AreaWrite::id);
    return writes;
}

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
                                  std::span<const AreaWrite> writes) {
    const Bounds outline = claim.outline();
    const Vec3 height = up * (2 * max_coordinate);
    std::vector<ObjectId> ids = world.objects_near({outline.low - height, outline.high + height});
    std::erase_if(ids, [&](ObjectId id) {
        const std::optional<Object> before = world.object(id);
        const Object* after = before ? object_after(edits, id, *before) : nullptr;
        return after == nullptr || !is_on_land_of(claim.owner, site_of(world, *before)) ||
               is_on_land_of(claim.owner, site_of(world, *after, writes));
    });
    return ids;
}

}  // namespace

ClaimLoss claim_loss_of(const EditSession& session, const Command& command) {
    const World& world = session.world();
    if (session.rules().game.economy.claims.empty() || !names_claims_piece(world, command)) {
        return {};
    }
    WorkMeter meter;
    const Result<Plan> plan =
        judge(session.rules(), world, Actor::as(session.player()), command, world.next_id(), meter);
    if (!plan) {
        return {};
    }
    const std::vector<AreaWrite> writes = claims_after(session.rules().game, world, plan->edits);
    std::vector<ObjectId> stranded;
    for (const AreaWrite& write : writes) {
        std::ranges::copy(stranded_by(world, world.areas().at(write.id), plan->edits, writes),
                          std::back_inserter(stranded));
    }
    sort_and_drop_repeats(stranded);
    return {std::ranges::any_of(writes, [](const AreaWrite& write) { return !write.value; }), stranded.size()};
}

bool is_underground(const World& world, const Bounds& bounds) {
    const std::optional<Hit> ground = bounds.empty() ? std::nullopt : ground_under(world.ground(), bounds.center());
    return ground && bounds.high.y < ground->point.y - touch_tolerance;
}

}  // namespace trowel
