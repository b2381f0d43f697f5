#include "history/rollback/rollback_run.hpp"

#include "history/rollback/slicing.hpp"
#include "history/rollback/unit_reverser.hpp"
#include "history/rollback/wear.hpp"
#include "rules/group_reversal.hpp"
#include "rules/reversal.hpp"
#include "world/internals.hpp"

#include <ranges>
#include <utility>

namespace trowel {
namespace {

/// Some tens of milliseconds of writing and saving.
constexpr std::size_t units_in_step = 6000;
constexpr std::size_t units_in_slice = 2000;
/// Leaving out what does not fit can make more not fit. After this many rounds, all the rest is left out too.
constexpr int most_fitting_rounds = 32;

bool edits_object(const Unit& unit) {
    return unit.object != nullptr && !unit.object->is_bystander;
}

/// The objects that do not exist, and whose whole lives are in the work: nobody else ever changed them.
IdSet find_vanished(const World& world, std::span<const RollbackWork> work, const IdSet& touched) {
    IdSet excluded;
    std::map<ObjectId, const Edit*> oldest;
    for (const auto& [record, units] : work) {
        const UnitReverser reverser(world, *record, touched);
        const std::span<const Payment> shared = shared_payments_of(*record);
        const bool can_part = shared.empty() || (units.size() == 1 && reverser.can_repay(shared));
        for (const Unit& unit : units) {
            const Edit*& newer = oldest[unit.id];
            if (!can_part || unit.object == nullptr || !reverser.can_repay(unit.payments) ||
                as_edited(unit.object->edit.after) != as_edited(newer != nullptr ? newer->before : std::nullopt)) {
                excluded.insert(unit.id);
            } else {
                newer = &unit.object->edit;
            }
        }
    }
    IdSet vanished;
    for (const auto& [id, edit] : oldest) {
        if (!excluded.contains(id) && !touched.contains(id) && !edit->before && !world.contains(id)) {
            vanished.insert(id);
        }
    }
    return vanished;
}

Edit edit_for(const World& world, const LogRecord& record, const Edit& made, std::optional<Object> now) {
    if (record.header.kind == RecordKind::motion || (made.before == made.after && now == made.after)) {
        return {made.action, made.id, std::move(now), made.before};
    }
    WorkMeter meter;
    return edit_back(world, std::move(now), made, meter);
}

/// A group gets its name and its parent back for all its members at once, and a shared payment has no exact shares.
bool can_slice(const LogRecord& record) {
    return shared_payments_of(record).empty() &&
           std::ranges::none_of(record.objects, alters_group, &ObjectChange::edit);
}

Misfits find_group_conflicts(const World& world, Plan& plan) {
    Misfits conflicts;
    for (const ObjectId id : fit_to_present_groups(world, plan.edits)) {
        conflicts.emplace(id, SkipReason::changed);
    }
    return conflicts;
}

}  // namespace

void RollbackRun::add(RollbackBatch batch) {
    std::ranges::for_each(batch.touched, [&](ObjectId id) { touched_.insert(id); });
    for (RollbackWork& work : batch.work) {
        queued_units_ += std::max<std::size_t>(work.units.size(), 1);
        queue_.push_back(std::move(work));
    }
    has_all_ = batch.is_last;
    cut_off_at_ = cut_off_at_ ? cut_off_at_ : batch.cut_off_at;
}

void RollbackRun::notice(const Changes& changes) {
    for (const TraitChange& change : changes.traits) {
        if (change.id.holder.kind == Holder::Kind::object) {
            touched_.insert(ObjectId{change.id.holder.id});
        }
    }
}

bool RollbackRun::wants_more() const {
    return !has_all_ && queued_units_ < 2 * units_in_step;
}

RollbackStep RollbackRun::step(const Game& game, Transaction& transaction) {
    StepState state{game, transaction};
    state.step.records.reserve(std::min(queue_.size(), units_in_step));
    state.step.edits.reserve(std::min(queued_units_, units_in_step));
    while (state.work < units_in_step && can_step()) {
        if (current_) {
            advance(state, *current_);
        } else if (!queue_.empty()) {
            start_next(state);
        } else if (has_progressed_) {
            retry_misfits();
        } else {
            settle_vanished(state);
        }
    }
    if (std::optional<PendingRecord> wear = follow_wear(transaction)) {
        state.step.records.push_back(std::move(*wear));
    }
    return std::move(state.step);
}

RollbackReport RollbackRun::report() const {
    RollbackReport report = tally_.report();
    report.cut_off_at = cut_off_at_;
    return report;
}

void RollbackRun::retry_misfits() {
    is_retrying_ = true;
    has_progressed_ = false;
    misfits_.clear();
    tally_.forget_misfits();
    add({.work = std::exchange(set_aside_, {}), .is_last = true});
}

/// An object that was made and removed again needs no place, so only its payments are left to take back.
void RollbackRun::settle_vanished(StepState& state) {
    const std::vector<RollbackWork> misfits = std::exchange(set_aside_, {});
    const IdSet vanished = find_vanished(state.transaction.world(), misfits, touched_);
    for (const auto& [record, units] : misfits) {
        std::vector<Unit> settled;
        for (const Unit& unit : units) {
            if (vanished.contains(unit.id)) {
                tally_.forget_skipped(unit.id);
                settled.push_back({.id = unit.id, .payments = unit.payments});
            }
        }
        if (!settled.empty()) {
            std::ranges::sort(settled, {}, &Unit::id);
            write(state, *record, settled, {});
        }
    }
}

void RollbackRun::start_next(StepState& state) {
    RollbackWork work = std::move(queue_.front());
    queue_.pop_front();
    queued_units_ -= std::max<std::size_t>(work.units.size(), 1);
    if (work.units.empty()) {
        work.units = units_of(*work.record);
    }
    if (!is_retrying_) {
        note_unwritten_balances(*work.record);
    }
    Progress progress{std::move(work.record)};
    if (work.units.size() <= units_in_slice || !can_slice(*progress.record)) {
        take_back(state, progress, std::move(work.units), true);
        return;
    }
    progress.has_remainder = std::erase_if(work.units, [](const Unit& unit) { return unit.id == ObjectId::none; }) > 0;
    order_for_slicing(work.units, state.transaction.world());
    state.work += work.units.size() / 16;
    progress.pass_size = work.units.size();
    progress.pending = std::move(work.units);
    current_ = std::move(progress);
}

/// Misfits are taken back out of order, so the last repayment of a balance need not be that of its oldest record.
void RollbackRun::note_unwritten_balances(const LogRecord& record) {
    for (const TraitKey& key : record.payments.keys) {
        const TraitChange* change = record.trait(key);
        if (change != nullptr && change->before) {
            unwritten_balances_.erase(key);
        } else if (change != nullptr) {
            unwritten_balances_.insert(key);
        }
    }
}

void RollbackRun::advance(StepState& state, Progress& progress) {
    std::vector<Unit>& pending = progress.pending;
    if (!pending.empty()) {
        const auto first = pending.end() - static_cast<std::ptrdiff_t>(std::min(pending.size(), units_in_slice));
        std::vector<Unit> slice(std::make_move_iterator(first), std::make_move_iterator(pending.end()));
        pending.erase(first, pending.end());
        take_back(state, progress, std::move(slice), false);
    } else if (progress.deferred.size() > units_in_slice && 8 * progress.deferred.size() < 7 * progress.pass_size) {
        pending = std::exchange(progress.deferred, {});
        order_for_slicing(pending, state.transaction.world());
        progress.pass_size = pending.size();
    } else {
        // What is left may fit only all at once, as pieces that change places do.
        if (progress.has_remainder) {
            progress.deferred.push_back({.id = ObjectId::none});
        }
        take_back(state, progress, std::move(progress.deferred), true);
        current_.reset();
    }
}

void RollbackRun::take_back(StepState& state, Progress& progress, std::vector<Unit> units, bool is_final) {
    if (!std::ranges::is_sorted(units, {}, &Unit::id)) {
        std::ranges::sort(units, {}, &Unit::id);
    }
    state.work += 1 + units.size();
    const World& world = state.transaction.world();
    const UnitReverser reverser(world, *progress.record, touched_);
    Plan plan{.is_reversal = true};
    leave_out(progress, units, plan, plan_edits(world, *progress.record, units, plan), false);
    for (int round = 1; !units.empty(); ++round) {
        plan.other_writes = {};
        std::ranges::for_each(units, [&](const Unit& unit) { reverser.add_writes(unit, plan.other_writes); });
        Misfits misfits = find_group_conflicts(world, plan);
        misfits = misfits.empty() ? find_misfits(state.game, world, plan, *progress.record) : misfits;
        if (misfits.empty()) {
            break;
        }
        if (round == most_fitting_rounds) {
            std::ranges::for_each(units, [&](const Unit& unit) { misfits.emplace(unit.id, misfits.begin()->second); });
        }
        state.work += units.size() / 2;
        leave_out(progress, units, plan, misfits, !is_final);
    }
    if (units.empty()) {
        return;
    }
    auto edit = plan.edits.begin();
    std::ranges::for_each(
        units, [&](const Unit& unit) { tally_.note_restored(unit, edits_object(unit) ? &*edit++ : nullptr); });
    if (units.front().id == ObjectId::none && !progress.has_skips) {
        reverser.add_wear_writes(plan.other_writes);
    }
    write(state, *progress.record, units, std::move(plan));
}

Misfits RollbackRun::plan_edits(const World& world, const LogRecord& record, std::span<const Unit> units,
                                Plan& plan) const {
    const UnitReverser reverser(world, record, touched_);
    const bool can_repay = reverser.can_repay(shared_payments_of(record));
    plan.edits.reserve(units.size());
    Misfits faults;
    for (const Unit& unit : units) {
        std::optional<Object> now = unit.object != nullptr ? world.object(unit.id) : std::nullopt;
        if (const auto misfit = misfits_.find(unit.id); misfit != misfits_.end()) {
            faults.insert(*misfit);
        } else if (!can_repay || is_behind_skip(record, unit) || reverser.is_overtaken(unit, now)) {
            faults.emplace(unit.id, SkipReason::changed);
        } else if (edits_object(unit)) {
            plan.edits.push_back(edit_for(world, record, unit.object->edit, std::move(now)));
            plan.edits.back().player = player_;
        }
    }
    return faults;
}

void RollbackRun::leave_out(Progress& progress, std::vector<Unit>& units, Plan& plan, const Misfits& faults,
                            bool defers) {
    if (faults.empty()) {
        return;
    }
    const bool is_whole = !shared_payments_of(*progress.record).empty();
    const SkipReason gravest = std::ranges::min(faults | std::views::values);
    const auto is_left_out = [&](ObjectId id) { return is_whole || faults.contains(id); };
    for (const Unit& unit : units) {
        if (is_left_out(unit.id) && defers) {
            progress.deferred.push_back(unit);
        } else if (is_left_out(unit.id)) {
            skip(progress, unit, is_whole ? gravest : faults.at(unit.id));
        }
    }
    std::erase_if(units, [&](const Unit& unit) { return is_left_out(unit.id); });
    std::erase_if(plan.edits, [&](const Edit& edit) { return is_left_out(edit.id); });
}

bool RollbackRun::is_behind_skip(const LogRecord& record, const Unit& unit) const {
    const auto is_overtaken = [&](const std::string& subject) { return overtaken_subjects_.contains(subject); };
    return unit.id != ObjectId::none ? overtaken_.contains(unit.id)
                                     : std::ranges::any_of(subjects_of_no_object(record), is_overtaken);
}

void RollbackRun::write(StepState& state, const LogRecord& record, std::span<const Unit> units, Plan plan) {
    const World& world = state.transaction.world();
    const std::optional<Reversal>& earlier = record.header.reversal;
    const Changes& changes = WorldInternals::changes_of(state.transaction);
    PendingRecord pending;
    pending.first = counts_of(changes);
    pending.payments.keys = record.payments.keys;
    Reversal& reversal = pending.header.reversal.emplace(Reversal{
        .origin = earlier ? earlier->origin : record.header.entry, .is_inverse = !earlier || !earlier->is_inverse});

    pending.header.kind = record.header.kind == RecordKind::motion ? RecordKind::motion : RecordKind::command;

    std::vector<Payment>& payments = pending.payments.list;
    std::ranges::copy(shared_payments_of(record), std::back_inserter(payments));
    for (const Unit& unit : units) {
        reversal.units.push_back(unit.id);
        std::ranges::copy(unit.payments, std::back_inserter(payments));
    }
    if (earlier && stands_for_others(record)) {
        reversal.units = earlier->units;
    }
    if (!payments.empty()) {
        const std::size_t others = plan.other_writes.traits.size();
        UnitReverser(world, record, touched_).add_repayments(payments, unwritten_balances_, plan.other_writes);
        std::ranges::for_each(std::span(plan.other_writes.traits).subspan(others),
                              [&](const auto& repaid) { tally_.note_repaid(repaid.id); });
        std::ranges::for_each(payments, [](Payment& payment) { payment.amount = -payment.amount; });
    }
    const std::size_t earlier_traits = changes.traits.size();
    write_plan(state.transaction, plan);
    pending.last = counts_of(changes);
    has_progressed_ = has_progressed_ || !set_aside_.empty();
    if (pending.last != pending.first) {
        pending.note_edits(plan.edits);
        pending.note_trait_holders(world, std::span(changes.traits).subspan(earlier_traits));
        state.step.records.push_back(std::move(pending));
        std::ranges::move(plan.edits, std::back_inserter(state.step.edits));
    }
}

void RollbackRun::skip(Progress& progress, const Unit& unit, SkipReason why) {
    progress.has_skips = true;
    if (progress.record->header.kind == RecordKind::motion) {
        return;
    }
    tally_.note_skipped(*progress.record, unit, why);
    if (why == SkipReason::changed && unit.id != ObjectId::none) {
        overtaken_.insert(unit.id);
    } else if (why == SkipReason::changed) {
        const std::vector<std::string> subjects = subjects_of_no_object(*progress.record);
        overtaken_subjects_.insert(subjects.begin(), subjects.end());
    } else {
        if (unit.id != ObjectId::none) {
            misfits_.emplace(unit.id, why);
        }
        if (set_aside_.empty() || set_aside_.back().record != progress.record) {
            set_aside_.push_back({progress.record, {}});
        }
        set_aside_.back().units.push_back(unit);
    }
}

}  // namespace trowel
