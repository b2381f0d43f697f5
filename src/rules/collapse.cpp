// The end of a command, at which pieces with no health or no support are removed.

#include "base/existing.hpp"
#include "base/scoped_value.hpp"
#include "rules/carrying.hpp"
#include "rules/execution.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"

#include <trowel/rules/structure.hpp>

namespace trowel {
namespace {

/// The pieces whose health is among these changes, and is now zero or less. In ascending order.
std::vector<ObjectId> broken_pieces(const World& world, std::span<const Change<TraitKey, Trait>> changes) {
    std::vector<ObjectId> ids;
    for (const auto& change : changes) {
        const ObjectId id{change.id.holder.id};
        const bool is_health = change.id.holder.kind == Holder::Kind::object && change.id.name == health_trait;
        if (is_health && health_of(world, id).value_or(BoundedValue{1}).value <= 0) {
            ids.push_back(id);
        }
    }
    sort_and_drop_repeats(ids);
    return ids;
}

}  // namespace

Execution::SupportWatch::SupportWatch(Execution& execution)
    : support_(execution.is_rehearsal_ ? nullptr : WorldInternals::support(execution.world_)),
      meter_(execution.meter_) {
    if (support_ != nullptr) {
        support_->start_watching();
        earlier_work_ = support_->work();
    }
}

Execution::SupportWatch::~SupportWatch() {
    if (support_ != nullptr) {
        support_->stop_watching();
        meter_.add_unlimited(support_->work() - earlier_work_);
    }
}

/// The hooks of what goes may break more, so it goes on until nothing is left to fall. What lost its support
/// before `first_note` is left for an outer command.
std::optional<Refusal> Execution::settle(Transaction& transaction, PlayerId player, std::size_t first_note) {
    const auto& trait_changes = WorldInternals::changes_of(transaction).traits;
    for (std::size_t seen = 0; !exceeded_;) {
        std::vector<ObjectId> ids = broken_pieces(world_, std::span(trait_changes).subspan(seen));
        seen = trait_changes.size();
        const Action action = ids.empty() ? Action::collapse : Action::destroy;
        ids = ids.empty() ? take_fallen(first_note) : std::move(ids);
        if (ids.empty()) {
            break;
        }
        if (Verdict refusal = bring_down(transaction, player, ids, action)) {
            return refusal;
        }
    }
    return exceeded_;
}

std::size_t Execution::support_note_count() const {
    const SupportTable* support = WorldInternals::support(world_);
    return support != nullptr ? support->note_count() : 0;
}

std::vector<ObjectId> Execution::take_fallen(std::size_t& first_note) const {
    const SupportTable* support = WorldInternals::support(world_);
    return support != nullptr ? support->fallen_since(world_, std::exchange(first_note, support->note_count()))
                              : std::vector<ObjectId>();
}

std::optional<Refusal> Execution::bring_down(Transaction& transaction, PlayerId player, std::span<const ObjectId> ids,
                                             Action action) {
    Plan plan{.most_edits = std::numeric_limits<std::size_t>::max()};
    plan.edits.reserve(ids.size());
    for (const ObjectId id : ids) {
        plan.edits.push_back({action, id, world_.object(id)});
        fallen_count_ += id < first_new_id_ ? 1U : 0U;
    }
    WorkMeter meter;
    Verdict refusal = add_carried_edits(rules_.game, world_, std::nullopt, plan, meter);
    const ScopedValue deeper(depth_, depth_ + 1);
    const ScopedValue unnumbered(next_new_id_, ObjectId::none);
    const std::size_t first_deferred = deferred_.size();
    WorldInternals::lend_to_hooks(transaction, true);
    refusal = refusal ? refusal : write_with_hooks(transaction, Actor::game_for(player), plan, meter);
    refusal = refusal ? refusal : run_deferred(transaction, first_deferred);
    WorldInternals::lend_to_hooks(transaction, false);
    remove_traits_of_removed_areas(transaction);
    meter_.add_unlimited(meter.spent() + steps_of_consequential_object * ids.size());
    return refusal;
}

std::vector<ObjectId> Execution::edited_since(std::size_t first_edit, Action action) const {
    std::vector<ObjectId> ids;
    for (const Edit& edit : std::span(outcome_.edits).subspan(first_edit)) {
        if (edit.action == action) {
            ids.push_back(edit.id);
        }
    }
    std::ranges::sort(ids);
    return ids;
}

}  // namespace trowel
