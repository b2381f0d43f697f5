#include "history/rollback/wear.hpp"

#include "rules/exposure.hpp"
#include "world/decay.hpp"
#include "world/internals.hpp"

#include <trowel/rules/structure.hpp>

namespace trowel {

std::optional<PendingRecord> follow_wear(Transaction& transaction) {
    const World& world = transaction.world();
    if (WorldInternals::decay(world) == nullptr) {
        return std::nullopt;
    }
    const Changes& changes = WorldInternals::changes_of(transaction);
    PendingRecord pending;
    pending.header.reversal.emplace();
    pending.first = counts_of(changes);
    Writes restarts;
    std::vector<ObjectId> pieces;
    for (const TraitChange& change : changes.traits) {
        const ObjectId id{change.id.holder.id};
        if (is_health_or_wear(change.id) && world.contains(id)) {
            pieces.push_back(id);
            if (health_of(world, id).value_or(BoundedValue{1}).value <= 0) {
                restarts.traits.push_back({{change.id.holder, decay_trait}, std::nullopt});
            }
        }
    }
    WorldInternals::write_unchecked(transaction, restarts);
    WorldInternals::write_unchecked(transaction, exposure_writes(world, pieces));
    WorkMeter meter;
    follow_exposure(transaction, meter);
    pending.last = counts_of(changes);
    return pending.last != pending.first ? std::optional(std::move(pending)) : std::nullopt;
}

}  // namespace trowel
