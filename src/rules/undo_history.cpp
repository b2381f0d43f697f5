#include "rules/claim_loss.hpp"
#include "rules/command_descriptions.hpp"
#include "rules/execution.hpp"
#include "rules/reversal.hpp"
#include "rules/targets.hpp"
#include "rules/undo_step.hpp"
#include "world/id_lists.hpp"

#include <trowel/rules/history.hpp>

namespace trowel {
namespace {

constexpr std::size_t least_undo_steps = 100;
constexpr std::size_t most_undo_steps = 1000;
/// Past this, a history keeps only the least number of steps.
constexpr std::size_t roomy_bytes = std::size_t{16} << 20U;

Refusal overtaken() {
    return Refusal(Reason::not_allowed, "It has been changed since, so that step is skipped");
}

/// The team whose balance or storage the player uses. Their steps are no way back into it once they have left.
TeamId sharing_team(const Rules& rules, const World& world, PlayerId player) {
    const bool shares = rules.game.economy.payer == OwnerScope::team || rules.game.rules.storage == OwnerScope::team;
    return shares ? world.team_of(player) : TeamId::none;
}

std::vector<ObjectId> with_consequences(std::vector<ObjectId> ids, const Outcome& outcome) {
    ids.insert(ids.end(), outcome.consequential.begin(), outcome.consequential.end());
    for (const Edit& edit : outcome.edits) {
        if (edit.is_carried) {
            ids.push_back(edit.id);
        }
    }
    sort_and_drop_repeats(ids);
    return ids;
}

std::shared_ptr<const UndoStep> step_of(const World& world, const Outcome& outcome, TeamId team,
                                        const StepContext& context) {
    return std::make_shared<const UndoStep>(
        world, StepSource{outcome.changes, outcome.edits, world.clock(), outcome.consequential,
                          context.ledger != nullptr ? context.ledger->payments() : Payments(), team, context.entry});
}

bool changes_role_or_team(const Change<PlayerId, Player>& change) {
    const auto& [id, before, after] = change;
    return before && after && (before->role != after->role || before->team != after->team);
}

}  // namespace

void History::Steps::push(std::shared_ptr<const UndoStep> step) {
    loaded.push_back(std::move(step));
    if (journal) {
        journal->emplace_back(Move::pushed, nullptr);
    }
}

void History::Steps::remove(Move move) {
    if (journal) {
        journal->emplace_back(move, move == Move::popped ? loaded.back() : loaded.front());
    }
    move == Move::popped ? loaded.pop_back() : loaded.pop_front();
}

void History::Steps::take_back_journal() {
    for (; journal && !journal->empty(); journal->pop_back()) {
        auto& [move, step] = journal->back();
        if (move == Move::pushed) {
            loaded.pop_back();
        } else {
            loaded.insert(move == Move::popped ? loaded.end() : loaded.begin(), std::move(step));
        }
    }
}

Result<Outcome> History::execute(const Rules& rules, World& world, PlayerId player, const Command& command) {
    WorkMeter meter;
    StepContext context{meter};
    return execute(rules, world, player, command, context);
}

Result<Outcome> History::execute(const Rules& rules, World& world, PlayerId player, const Command& command,
                                 StepContext& context) {
    if (is_one_of<Undo, Redo>(command)) {
        return reverse(rules, world, player, command, context);
    }
    Result<Outcome> outcome = trowel::execute(rules, world, Actor::as(player), command, context.meter, context.ledger);
    // A step changes no player, so the price of a role or a team cannot be taken back either.
    if (!outcome || !outcome->is_undoable || !rules.game.rules.undo || !info_of(command).is_undoable ||
        std::ranges::any_of(Changes{.players = outcome->changes.players}.net().players, changes_role_or_team)) {
        return outcome;
    }
    if (auto step = step_of(world, *outcome, sharing_team(rules, world, player), context); !step->empty()) {
        while (undone_.size() > 0) {
            drop_furthest(undone_);
        }
        context.link = push(done_, std::move(step));
    }
    return outcome;
}

std::optional<Refusal> History::find_refusal(const Rules& rules, const World& world, PlayerId player,
                                             const Command& command) const {
    if (!is_one_of<Undo, Redo>(command)) {
        return trowel::find_refusal(rules, world, Actor::as(player), command);
    }
    if (auto refusal = check_has_step(rules, is_one_of<Undo>(command))) {
        return refusal;
    }
    const UndoStep& step = *(is_one_of<Undo>(command) ? done_ : undone_).loaded.back();
    std::optional<Changes> wanted = step.opposite(world, sharing_team(rules, world, player));
    if (!wanted) {
        return overtaken();
    }
    WorkMeter meter;
    const Result<Plan> plan = judge_reversal(rules, world, player, std::move(*wanted), step.consequential(), meter);
    return plan ? std::nullopt : std::optional(plan.refusal());
}

UndoDepth History::depth() const {
    return {done_.size(), undone_.size()};
}

std::size_t History::objects_in(const Command& command) const {
    const auto& steps = (is_one_of<Undo>(command) ? done_ : undone_).loaded;
    return is_one_of<Undo, Redo>(command) && !steps.empty() ? steps.back()->objects() : trowel::objects_in(command);
}

void History::forget_furthest() {
    Steps& steps = done_.loaded.size() >= undone_.loaded.size() ? done_ : undone_;
    steps.saved_count = 0;
    drop_furthest(steps);
}

std::optional<Refusal> History::check_has_step(const Rules& rules, bool is_undo) const {
    if (!rules.game.rules.undo) {
        return Refusal(Reason::not_allowed, "This game has no undo");
    }
    if ((is_undo ? done_ : undone_).loaded.empty()) {
        return Refusal(Reason::invalid, is_undo ? "There is nothing to undo" : "There is nothing to redo");
    }
    return std::nullopt;
}

Result<Outcome> History::reverse(const Rules& rules, World& world, PlayerId player, const Command& command,
                                 StepContext& context) {
    WorkMeter& meter = context.meter;
    const bool is_undo = is_one_of<Undo>(command);
    if (const auto refusal = check_has_step(rules, is_undo)) {
        return *refusal;
    }
    Steps& from = is_undo ? done_ : undone_;
    const std::shared_ptr<const UndoStep> step = from.loaded.back();
    std::optional<Changes> wanted = step->opposite(world, sharing_team(rules, world, player));
    if (!wanted) {
        pop(from);
        context.link = link_to(from);
        return overtaken();
    }
    Result<Plan> plan = judge_reversal(rules, world, player, std::move(*wanted), step->consequential(), meter);
    if (!plan) {
        return note_refusal(from, plan.refusal(), context);
    }
    if (is_undo ? std::get<Undo>(command).spares_claims : std::get<Redo>(command).spares_claims) {
        if (const ClaimLoss loss = claim_loss_of(world, plan->edits, plan->other_writes.areas, meter);
            loss.stranded > 0) {
            return Outcome{.unconfirmed = loss};
        }
    }
    if (context.ledger != nullptr) {
        step->note_repayments(*context.ledger);
    }
    Transaction transaction(world);
    Result<Outcome> outcome = Execution(rules, world, Actor::as(player), meter, context.ledger)
                                  .carry_out_reversal(transaction, std::move(*plan));
    if (!outcome) {
        return note_refusal(from, outcome.refusal(), context);
    }
    outcome->changes = transaction.commit();
    outcome->consequential = with_consequences(step->consequential(), *outcome);
    pop(from);
    context.link =
        push(is_undo ? undone_ : done_, step_of(world, *outcome, sharing_team(rules, world, player), context));
    return outcome;
}

/// What is forbidden may be so for good, as undoing a purchase is where nothing is demolished, and would then keep all
/// older steps out of reach.
Refusal History::note_refusal(Steps& steps, Refusal refusal, StepContext& context) {
    if (refusal.reason != Reason::not_allowed && refusal.reason != Reason::too_fast) {
        return refusal;
    }
    if (forbidden_ == steps.loaded.back()) {
        pop(steps);
        context.link = link_to(steps);
        return Refusal(Reason::not_allowed, "That step is skipped. The one before it is next");
    }
    forbidden_ = steps.loaded.back();
    const std::string advised = refusal.detail + ". Try again to skip that step";
    return refusal.detail.empty() || advised.size() > max_detail_characters ? refusal
                                                                            : Refusal(refusal.reason, advised);
}

StepLink History::link_to(const Steps& steps) const {
    const auto saved = [](const Steps& stack) {
        const std::uint64_t top = stack.loaded.empty() ? stack.saved_entry : stack.loaded.back()->entry();
        return stack.size() > 0 ? SavedSteps{top, stack.size()} : SavedSteps();
    };
    const bool is_undone = &steps == &undone_;
    return {is_undone, saved(steps), saved(is_undone ? done_ : undone_)};
}

StepLink History::push(Steps& steps, std::shared_ptr<const UndoStep> step) {
    const std::uint64_t below = link_to(steps).below.entry;
    forbidden_.reset();
    bytes_ += step->bytes();
    steps.push(std::move(step));
    while (done_.size() > (bytes_ > roomy_bytes ? least_undo_steps : most_undo_steps)) {
        drop_furthest(done_);
    }
    StepLink link = link_to(steps);
    link.below = {below, steps.size() - 1};
    link.team = steps.loaded.back()->team();
    return link;
}

void History::pop(Steps& steps) {
    forbidden_.reset();
    bytes_ -= steps.loaded.back()->bytes();
    steps.remove(Steps::Move::popped);
}

void History::drop_furthest(Steps& steps) {
    if (steps.saved_count > 0) {
        --steps.saved_count;
    } else if (!steps.loaded.empty()) {
        bytes_ -= steps.loaded.front()->bytes();
        steps.remove(Steps::Move::dropped);
    }
}

}  // namespace trowel
