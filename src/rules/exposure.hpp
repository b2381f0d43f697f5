#pragma once

#include "geometry/work_meter.hpp"
#include "world/object_refs.hpp"

#include <trowel/world/transaction.hpp>

// When pieces start and stop wearing down. world/decay.hpp says how that is kept.
namespace trowel {

/// The writes that start the wear of those of the pieces that stand in no private area, and stop that of the others.
/// A piece whose kind now decays at another rate starts again, from the health that it has.
[[nodiscard]] Writes exposure_writes(const World& world, std::span<const ObjectId> pieces);

/// Makes those writes for each piece that the transaction has changed, or whose areas it has.
void follow_exposure(Transaction& transaction, WorkMeter& meter);

/// Takes the start of wear out of a step of undo, which then has each health as it was after its wear. So no time that
/// passes before the undo is counted or forgotten. The step's changes are net, and were made at `clock`.
void count_wear_into_step(const World& world, std::span<const ChangeRef<Piece>> pieces,
                          std::vector<Change<TraitKey, Trait>>& traits, std::uint64_t clock);

}  // namespace trowel
