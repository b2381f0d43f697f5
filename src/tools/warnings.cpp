#include "rules/claim_loss.hpp"
#include "rules/targets.hpp"

#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/warnings.hpp>
#include <trowel/world/ground.hpp>

namespace trowel {
namespace {

using AreaWrite = Write<ObjectId, Area>;

bool names_claims_piece(const World& world, const Command& command) {
    return names_any(command, [&](ObjectId id) { return world.area_marked_by(id).has_value(); });
}

/// The claims whose pieces are edited, as they will be, in ascending order.
std::vector<AreaWrite> claims_after(const Game& game, const World& world, std::span<const Edit> edits) {
    std::vector<AreaWrite> writes;
    for (const Edit& edit : edits) {
        std::optional<AreaEntry> marked = world.area_marked_by(edit.id);
        const auto* piece = std::get_if<Piece>(edit.arriving());
        if (marked && piece == nullptr) {
            writes.push_back({marked->id, std::nullopt});
        } else if (const auto moved = marked ? claim_of(game, *piece, marked->area.owner) : std::nullopt) {
            marked->area.position = moved->position;
            writes.push_back({marked->id, marked->area});
        }
    }
    std::ranges::sort(writes, {}, &AreaWrite::id);
    return writes;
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
    return claim_loss_of(world, plan->edits, claims_after(session.rules().game, world, plan->edits), meter);
}

bool is_underground(const World& world, const Bounds& bounds) {
    const std::optional<Hit> ground = bounds.empty() ? std::nullopt : ground_under(world.ground(), bounds.center());
    return ground && bounds.high.y < ground->point.y - touch_tolerance;
}

}  // namespace trowel
