#include "rules/undo_step.hpp"

#include "rules/exposure.hpp"
#include "rules/reversal.hpp"
#include "wire/world_codec.hpp"
#include "world/decay.hpp"

namespace trowel {
namespace {

/// A repair changes only a trait. Its piece is listed too, as it is, so that taking the repair back needs access to
/// that piece, and needs it to be the same.
void list_repaired_pieces(std::span<const Edit> edits, Changes& step) {
    for (const Edit& edit : edits) {
        const auto* piece = edit.action == Action::repair || edit.action == Action::alter
                                ? std::get_if<Piece>(edit.arriving())
                                : nullptr;
        if (piece == nullptr || !std::ranges::binary_search(step.traits, TraitKey{Holder::of(edit.id), health_trait},
                                                            {}, &Change<TraitKey, Trait>::id)) {
            continue;
        }
        const auto place = std::ranges::lower_bound(step.pieces, edit.id, {}, &Change<ObjectId, Piece>::id);
        if (place == step.pieces.end() || place->id != edit.id) {
            step.pieces.insert(place, {edit.id, *piece, *piece});
        }
    }
}

}  // namespace

UndoStep::UndoStep(const World& world, StepSource source)
    : consequential_(std::move(source.consequential)), team_(source.team), entry_(source.entry) {
    Changes& changes = source.changes;
    // Whatever a hook has done to a player must not change because they went back a step.
    changes.players.clear();
    count_wear_into_step(world, changes, source.clock);
    list_repaired_pieces(source.edits, changes);
    found_ = wire::encode_message(changes.backward());
    left_ = wire::encode_message(changes.forward());
    found_.shrink_to_fit();
    left_.shrink_to_fit();
    is_empty_ = changes.empty();
    objects_ = changes.parts.size() + changes.pieces.size();
    // Shares matter only where a rollback could take back some of the objects and not the rest.
    if (objects_ > 1) {
        payments_ = std::move(source.payments);
    }
    for (const auto& [name, before, after] : changes.blueprints) {
        objects_ += (before ? before->build.size() : 0) + (after ? after->build.size() : 0);
    }
}

std::size_t UndoStep::bytes() const {
    return found_.size() + left_.size() + consequential_.size() * sizeof(ObjectId) +
           payments_.keys.size() * sizeof(TraitKey) + payments_.list.size() * sizeof(Payment);
}

std::optional<Changes> UndoStep::opposite(const World& world, TeamId team) const {
    if (team != team_) {
        return std::nullopt;
    }
    std::optional<Writes> left = wire::decode_message<Writes>(left_);
    std::optional<Writes> found = wire::decode_message<Writes>(found_);
    if (!left || !found) {
        return std::nullopt;
    }
    const auto pair_up = [](auto& changes, auto& befores, auto& afters) {
        // Writes that go backward are in reverse order.
        std::ranges::reverse(afters);
        for (std::size_t index = 0; index < befores.size(); ++index) {
            changes.push_back({befores[index].id, std::move(befores[index].value), std::move(afters[index].value)});
        }
    };
    Changes changes;
    for_each_kind_of_record(pair_up, changes, *left, *found);
    return is_overtaken(world, changes) ? std::nullopt : std::optional(std::move(changes));
}

void UndoStep::note_repayments(PaymentLedger& ledger) const {
    for (const auto& [cause, key, amount] : payments_.list) {
        ledger.add(cause, payments_.keys[key], -amount);
    }
}

}  // namespace trowel
