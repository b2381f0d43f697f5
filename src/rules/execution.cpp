#include "rules/execution.hpp"

#include "base/scoped_value.hpp"
#include "rules/command_descriptions.hpp"
#include "rules/exposure.hpp"
#include "rules/hook_calls.hpp"
#include "rules/request.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"

#include <trowel/rules/structure.hpp>

#include <utility>

namespace trowel {
namespace {

// In steps of work. The limit is about half a second, and as long again for each 30,000 objects.
constexpr std::uint64_t most_inner_steps = 32'000'000;
constexpr std::uint64_t inner_steps_for_object = 1024;
constexpr std::uint64_t steps_of_inner_command = 128;
constexpr std::uint64_t steps_of_trait_write = 48;

constexpr std::size_t consequences_for_object = 4;

const Object* if_removed(const Edit& edit) {
    return edit.arriving() == nullptr && edit.action != Action::fall ? edit.leaving() : nullptr;
}

/// After the hooks, which price a repair by the health that is missing.
void restore_health(Transaction& transaction, ObjectId id) {
    if (const std::optional<BoundedValue> health = health_of(transaction.world(), id);
        health && health->value < health->maximum) {
        std::ignore = transaction.set_trait({Holder::of(id), health_trait}, std::nullopt);
    }
}

std::optional<Refusal> check_batch(const CommandBatch& batch) {
    if (batch.commands.empty() || batch.commands.size() > max_commands_per_batch) {
        return invalid("A batch takes from 1 to 1000 edits");
    }
    std::size_t objects = 0;
    for (const Command& command : batch.commands) {
        objects += objects_in(command);
    }
    if (objects > max_objects_per_command) {
        return check_count(objects);
    }
    if (std::ranges::any_of(batch.commands, is_one_of<CommandBatch, Procedure, RestoreObject, RestoreArea>)) {
        return invalid("A batch cannot hold another, or restore an id");
    }
    return std::nullopt;
}

template <class Entry>
void truncate(std::vector<Entry>& list, std::size_t size) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(size), list.end());
}

}  // namespace

/// A command, or a hook's own write, may have removed an area.
void Execution::remove_traits_of_removed_areas(Transaction& transaction) {
    Writes writes;
    for (const auto& change : WorldInternals::changes_of(transaction).areas) {
        if (!change.after && !transaction.world().areas().contains(change.id)) {
            for (const auto& trait : transaction.world().written_traits(Holder::of(change.id))) {
                writes.traits.push_back({trait.id, std::nullopt});
            }
        }
    }
    if (!writes.traits.empty()) {
        WorldInternals::write_unchecked(transaction, writes);
    }
}

void Execution::rehearse_from(ObjectId first_id, CommandBatch* made) {
    is_rehearsal_ = true;
    made_ = made;
    // Provisional ids do not move the world's next id on.
    next_new_id_ = first_id != world_.next_id() ? first_id : ObjectId::none;
}

Result<Outcome> Execution::carry_out(Transaction& transaction, const Command& command) {
    const SupportWatch watch(*this);
    const Result<IdRange> created = run(transaction, asker_, command, meter_);
    if (exceeded_ || !created) {
        return exceeded_ ? *exceeded_ : created.refusal();
    }
    outcome_.created = *created;
    return finish(transaction, is_one_of<RestoreObject, RestoreArea>(command));
}

Result<Outcome> Execution::carry_out_reversal(Transaction& transaction, Plan plan) {
    const SupportWatch watch(*this);
    write_plan(transaction, plan);
    outcome_.edits = std::move(plan.edits);
    return finish(transaction, false);
}

Result<Outcome> Execution::finish(Transaction& transaction, bool is_restoring) {
    if (!is_rehearsal_ && (WorldInternals::support(world_) != nullptr || WorldInternals::has_health(world_))) {
        const Verdict refusal = is_restoring ? std::nullopt : settle(transaction, asker_.player(), 0);
        if (exceeded_ || refusal) {
            return exceeded_ ? *exceeded_ : *refusal;
        }
        if (WorldInternals::decay(world_) != nullptr) {
            follow_exposure(transaction, meter_);
        }
        outcome_.collapsed = edited_since(0, Action::collapse);
        outcome_.destroyed = edited_since(0, Action::destroy);
    }
    if (!outcome_.consequential.empty()) {
        sort_and_drop_repeats(own_objects_);
        sort_and_drop_repeats(outcome_.consequential);
        std::erase_if(outcome_.consequential,
                      [&](ObjectId id) { return std::ranges::binary_search(own_objects_, id); });
    }
    note_payments(ObjectId::none, transaction, 0, 0);
    return std::move(outcome_);
}

Answer Execution::submit(Transaction& outer, const Actor& actor, const Command& command) {
    // It sets nothing off, and a hook may well write many for each object of a large paste.
    const bool writes_trait = is_one_of<SetTrait, AddToTrait>(command);
    if (depth_ >= max_consequence_depth) {
        exceed("Its consequences nest more than 32 deep");
    } else if (!writes_trait &&
               ++inner_commands_ > max_consequences + consequences_for_object * (own_count_ + fallen_count_)) {
        exceed("It has too many consequences");
    }
    if (exceeded_) {
        return {exceeded_};
    }
    const Savepoint start = savepoint();
    const ScopedValue deeper(depth_, depth_ + 1);
    Transaction inner(world_);
    WorkMeter meter;
    const std::size_t first_note = support_note_count();
    Result<IdRange> created = run(inner, actor, command, meter);
    // So that a rule can see what its damage did. Otherwise nothing falls until the whole command is done.
    if (created && is_one_of<Damage>(command) && leaving_ == nullptr && !is_rehearsal_) {
        const Verdict refusal =
            settle(inner, actor.player() != PlayerId::none ? actor.player() : asker_.player(), first_note);
        created = refusal ? Result<IdRange>(*refusal) : created;
    }
    charge((writes_trait ? steps_of_trait_write : steps_of_inner_command) + meter.spent());
    // A command may be refused before any of its work is counted.
    charge(created ? 0 : steps_of_consequential_object * objects_in(command));
    if (exceeded_ || !created) {
        roll_back_to(start);
        return {exceeded_ ? *exceeded_ : created.refusal()};
    }
    WorldInternals::merge(outer, inner);
    return {.created = *created,
            .collapsed = edited_since(start.edits, Action::collapse),
            .destroyed = edited_since(start.edits, Action::destroy)};
}

std::optional<Refusal> Execution::check(const Actor& actor, const Command& command) {
    const Savepoint start = savepoint();
    const ScopedValue rehearsing(is_rehearsal_, true);
    Transaction taken_back(world_);
    Verdict refusal = submit(taken_back, actor, command).refusal;
    roll_back_to(start);
    return refusal;
}

void Execution::charge(std::uint64_t steps) {
    meter_.add_unlimited(steps);
    inner_steps_ += steps;
    if (inner_steps_ > most_inner_steps + inner_steps_for_object * (own_count_ + fallen_count_)) {
        exceed("Its consequences take too much work");
    }
}

void Execution::note_payments(ObjectId cause, const Transaction& transaction, std::size_t traits,
                              std::size_t payments) {
    const auto& changes = WorldInternals::changes_of(transaction).traits;
    if (ledger_ != nullptr && changes.size() > traits) {
        ledger_->note(cause, world_, std::span(changes).subspan(traits), payments);
    }
}

void Execution::exceed(const char* limit) {
    exceeded_ = exceeded_.value_or(invalid(limit));
}

Execution::Savepoint Execution::savepoint() const {
    return {outcome_.edits.size(), outcome_.messages.size(),
            deferred_.size(),      made_ != nullptr ? made_->commands.size() : 0,
            own_objects_.size(),   outcome_.consequential.size(),
            payment_count(),       next_new_id_,
            outcome_.is_undoable};
}

void Execution::roll_back_to(const Savepoint& savepoint) {
    truncate(outcome_.edits, savepoint.edits);
    truncate(outcome_.messages, savepoint.messages);
    truncate(deferred_, savepoint.deferred);
    if (made_ != nullptr) {
        truncate(made_->commands, savepoint.made);
    }
    truncate(own_objects_, savepoint.own_objects);
    truncate(outcome_.consequential, savepoint.consequential);
    if (ledger_ != nullptr) {
        ledger_->truncate(savepoint.payments);
    }
    next_new_id_ = savepoint.next_new_id;
    outcome_.is_undoable = savepoint.is_undoable;
}

Result<IdRange> Execution::run(Transaction& transaction, const Actor& actor, const Command& command, WorkMeter& meter) {
    const std::size_t first_deferred = deferred_.size();
    const auto run_alternative = [&]() -> Result<IdRange> {
        if (const auto* batch = std::get_if<CommandBatch>(&command)) {
            return run_batch(transaction, actor, *batch);
        }
        if (const auto* procedure = std::get_if<Procedure>(&command)) {
            const Verdict refusal = run_procedure(transaction, *procedure);
            return refusal ? Result<IdRange>(*refusal) : IdRange();
        }
        return run_plain(transaction, actor, command, meter);
    };
    WorldInternals::lend_to_hooks(transaction, true);
    Result<IdRange> created = run_alternative();
    if (const Verdict refusal = created ? run_deferred(transaction, first_deferred) : std::nullopt) {
        return *refusal;
    }
    WorldInternals::lend_to_hooks(transaction, false);
    if (created) {
        remove_traits_of_removed_areas(transaction);
    }
    return created;
}

/// The batch's own ids are kept back first, so that those of its consequences come after them.
Result<IdRange> Execution::run_batch(Transaction& transaction, const Actor& actor, const CommandBatch& batch) {
    if (const Verdict refusal = check_batch(batch)) {
        return *refusal;
    }
    const ObjectId first_free = world_.next_id();
    const bool is_numbered = next_new_id_ != ObjectId::none;
    const IdRange created{is_numbered ? next_new_id_ : first_free, static_cast<std::uint32_t>(things_made_by(batch))};
    if (!is_numbered) {
        next_new_id_ = first_free;
        WorldInternals::set_next_id(world_, created[created.count]);
    }
    Verdict refusal;
    for (auto command = batch.commands.begin(); command != batch.commands.end() && !refusal; ++command) {
        refusal = submit(transaction, actor, *command).refusal;
    }
    if (!is_numbered) {
        next_new_id_ = ObjectId::none;
    }
    if (refusal) {
        WorldInternals::set_next_id(world_, first_free);
        return *refusal;
    }
    return created.count > 0 ? created : IdRange();
}

Result<IdRange> Execution::run_plain(Transaction& transaction, const Actor& actor, const Command& command,
                                     WorkMeter& meter) {
    const bool is_numbered = next_new_id_ != ObjectId::none;
    if (made_ != nullptr && (actor.is_game() || actor.player() != asker_.player())) {
        return Refusal(Reason::not_allowed, "A client asks only as its own player");
    }
    Result<Plan> plan = judge(rules_, world_, actor, command, is_numbered ? next_new_id_ : world_.next_id(), meter);
    if (const Verdict refusal = plan ? spare_leaving_objects(*plan) : plan.refusal()) {
        return *refusal;
    }
    count(*plan);
    if (exceeded_) {
        return *exceeded_;
    }
    next_new_id_ = is_numbered ? IdRange{next_new_id_}[plan->created.count] : ObjectId::none;
    if (made_ != nullptr) {
        made_->commands.push_back(command);
    }
    if (const auto* message = std::get_if<Tell>(&command)) {
        outcome_.messages.push_back(*message);
    }
    const auto* act = std::get_if<Act>(&command);
    outcome_.is_undoable = outcome_.is_undoable && (act == nullptr || hook_depth_ > 0);

    const ScopedValue unnumbered(next_new_id_, ObjectId::none);
    Verdict refusal = write_with_hooks(transaction, actor, *plan, meter);
    if (const auto* repair = std::get_if<Repair>(&command); repair != nullptr && !refusal) {
        restore_health(transaction, repair->id);
    }
    if (!refusal && act != nullptr && !is_rehearsal_) {
        const ScopedValue in_hook(hook_depth_, hook_depth_ + 1);
        const Hooks no_verbs;
        const Hooks& hooks = rules_.hooks ? *rules_.hooks : no_verbs;
        Consequences consequences(*this, transaction);
        refusal = refusing_on_exception([&] { return hooks.on_act(actor.player(), *act, consequences); });
    }
    return refusal ? Result<IdRange>(*refusal) : plan->created;
}

std::optional<Refusal> Execution::run_procedure(Transaction& transaction, const Procedure& procedure) {
    Consequences consequences(*this, transaction);
    return refusing_on_exception([&] { return procedure.run(consequences); });
}

/// Each runs as a command of its own, so what it defers in turn is one deeper.
std::optional<Refusal> Execution::run_deferred(Transaction& transaction, std::size_t first) {
    if (deferred_.size() == first) {
        return std::nullopt;
    }
    const std::vector<Procedure> due(deferred_.begin() + static_cast<std::ptrdiff_t>(first), deferred_.end());
    truncate(deferred_, first);
    const ScopedValue in_hook(hook_depth_, hook_depth_ + 1);
    const ScopedValue unnumbered(next_new_id_, ObjectId::none);
    for (const Procedure& procedure : due) {
        if (Verdict refusal = submit(transaction, Actor::game(), procedure).refusal) {
            return refusal;
        }
    }
    return std::nullopt;
}

std::optional<Refusal> Execution::write_with_hooks(Transaction& transaction, const Actor& actor, Plan& plan,
                                                   WorkMeter& meter) {
    meter.allow(steps_allowed_for(plan));
    Consequences consequences(*this, transaction);
    const HookCalls hooks(rules_, world_, actor.player(), plan, meter, &consequences);
    const auto call_each = [&](auto end_of, auto hook) {
        const ScopedValue in_hook(hook_depth_, hook_depth_ + 1);
        const auto call = [&](const Hooks& game, const Context& context) {
            const std::size_t traits = WorldInternals::changes_of(transaction).traits.size();
            const std::size_t payments = payment_count();
            Verdict refusal = (game.*hook)(context, transaction);
            note_payments(context.edit.id, transaction, traits, payments);
            return refusal;
        };
        return is_rehearsal_ ? std::nullopt : hooks.at_each(end_of, call);
    };

    const LeavingPlan leaving{plan, leaving_};
    leaving_ = &leaving;
    Verdict refusal = call_each(if_removed, &Hooks::on_remove);
    leaving_ = leaving.outer;
    if (refusal) {
        return refusal;
    }
    write_plan(transaction, plan);
    const std::size_t position = outcome_.edits.size();
    refusal = call_each(&Edit::put_down, &Hooks::on_place);
    if (!refusal) {
        note_edits(actor, std::move(plan.edits), position);
    }
    return refusal;
}

/// An outer command has yet to write the objects that it is removing, and would write over any change to them.
/// Demolishing one again does nothing, so that neighbours may bring each other down.
std::optional<Refusal> Execution::spare_leaving_objects(Plan& plan) const {
    bool changes_any = false;
    for (const LeavingPlan* outer = leaving_; outer != nullptr; outer = outer->outer) {
        std::erase_if(plan.edits, [&](const Edit& edit) {
            const auto same = std::ranges::lower_bound(outer->plan.edits, edit.id, {}, &Edit::id);
            const bool is_leaving = same != outer->plan.edits.end() && same->id == edit.id;
            changes_any = changes_any || (is_leaving && !edit.is_carried && (same->after || edit.after));
            return is_leaving;
        });
    }
    return changes_any ? Verdict(invalid("That object is already being removed")) : std::nullopt;
}

void Execution::count(const Plan& plan) {
    if (hook_depth_ == 0) {
        own_count_ += plan.edits.size();
        if (own_count_ > max_objects_per_command) {
            exceed("One edit takes at most 100000 objects");
        }
        return;
    }
    consequence_objects_ += plan.edits.size();
    charge(steps_of_consequential_object * plan.edits.size());
    if (consequence_objects_ > max_objects_per_command) {
        exceed("Its consequences edit more than 100000 objects");
    }
}

void Execution::note_edits(const Actor& actor, std::vector<Edit> edits, std::size_t position) {
    const bool is_own = !actor.is_game() && actor.player() == asker_.player();
    // A lone command has nothing to tell its objects from.
    const bool needs_ids = !asker_.is_game() && (depth_ > 0 || !outcome_.consequential.empty() || !deferred_.empty());
    for (Edit& edit : edits) {
        edit.player = actor.player();
        if (needs_ids || (edit.is_carried && !asker_.is_game())) {
            (is_own && !edit.is_carried ? own_objects_ : outcome_.consequential).push_back(edit.id);
        }
    }
    if (outcome_.edits.empty()) {
        outcome_.edits = std::move(edits);
    } else {
        outcome_.edits.insert(outcome_.edits.begin() + static_cast<std::ptrdiff_t>(position),
                              std::move_iterator(edits.begin()), std::move_iterator(edits.end()));
    }
}

const Rules& Consequences::rules() const {
    return execution_.rules();
}

Answer Consequences::submit(const Actor& actor, const Command& command) {
    return execution_.submit(transaction_, actor, command);
}

std::optional<Refusal> Consequences::check(const Actor& actor, const Command& command) {
    return execution_.check(actor, command);
}

void Consequences::defer(Procedure procedure) {
    execution_.defer(std::move(procedure));
}

void Consequences::charge(std::uint64_t steps) {
    execution_.charge(steps);
}

}  // namespace trowel
