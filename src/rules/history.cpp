#include "rules/claim_loss.hpp"
#include "rules/command_descriptions.hpp"
#include "rules/execution.hpp"
#include "rules/exposure.hpp"
#include "rules/reversal.hpp"
#include "rules/targets.hpp"
#include "wire/world_codec.hpp"
#include "world/decay.hpp"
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

/// A repair changes only a trait. Its piece is listed too, as it is, so that taking the repair back needs access to
/// that piece, and needs it to be the same.
Changes step_of(const World& world, const Outcome& outcome) {
    Changes step = outcome.changes.net();
    count_wear_into_step(world, step);
    for (const Edit& edit : outcome.edits) {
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
    return step;
}

bool changes_role_or_team(const Change<PlayerId, Player>& change) {
    const auto& [id, before, after] = change;
    return before && after && (before->role != after->role || before->team != after->team);
}

}  // namespace

/// What a command changed, packed as for the network: a dragged castle is some 60 bytes a part instead of 300.
class History::Step {
public:
    Step(const Changes& changes, std::vector<ObjectId> consequential, TeamId team)
        : found_(wire::encode_message(changes.backward())),
          left_(wire::encode_message(changes.forward())),
          objects_(changes.parts.size() + changes.pieces.size()),
          consequential_(std::move(consequential)),
          team_(team) {
        for (const auto& [name, before, after] : changes.blueprints) {
            objects_ += (before ? before->build.size() : 0) + (after ? after->build.size() : 0);
        }
        found_.shrink_to_fit();
        left_.shrink_to_fit();
    }

    [[nodiscard]] std::size_t bytes() const {
        return found_.size() + left_.size() + consequential_.size() * sizeof(ObjectId);
    }
    [[nodiscard]] const std::vector<ObjectId>& consequential() const { return consequential_; }
    [[nodiscard]] std::size_t objects() const { return objects_; }

    /// The changes that would take it back. Nothing if the world has moved on, or a hook wrote what no world can hold.
    [[nodiscard]] std::optional<Changes> opposite(const World& world, TeamId team) const {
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

private:
    wire::Bytes found_;
    wire::Bytes left_;
    std::size_t objects_;
    std::vector<ObjectId> consequential_;
    TeamId team_;
};

Result<Outcome> History::execute(const Rules& rules, World& world, PlayerId player, const Command& command) {
    WorkMeter meter;
    return execute(rules, world, player, command, meter);
}

Result<Outcome> History::execute(const Rules& rules, World& world, PlayerId player, const Command& command,
                                 WorkMeter& meter) {
    if (is_one_of<Undo, Redo>(command)) {
        return reverse(rules, world, player, command, meter);
    }
    Result<Outcome> outcome = trowel::execute(rules, world, Actor::as(player), command, meter);
    const bool is_kept = outcome && outcome->is_undoable && rules.game.rules.undo && info_of(command).is_undoable;
    Changes step = is_kept ? step_of(world, *outcome) : Changes();
    // Whatever a hook has done to a player must not change because they went back a step. So the price of a role or a
    // team cannot be taken back either.
    const bool changes_rank = std::ranges::any_of(step.players, changes_role_or_team);
    step.players.clear();
    if (!step.empty() && !changes_rank) {
        while (!undone_.empty()) {
            pop(undone_);
        }
        push(done_, step, outcome->consequential, sharing_team(rules, world, player));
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
    const Step& step = *(is_one_of<Undo>(command) ? done_ : undone_).back();
    std::optional<Changes> wanted = step.opposite(world, sharing_team(rules, world, player));
    if (!wanted) {
        return overtaken();
    }
    WorkMeter meter;
    const Result<Plan> plan = judge_reversal(rules, world, player, std::move(*wanted), step.consequential(), meter);
    return plan ? std::nullopt : std::optional(plan.refusal());
}

UndoDepth History::depth() const {
    return {static_cast<std::uint32_t>(done_.size()), static_cast<std::uint32_t>(undone_.size())};
}

std::size_t History::objects_in(const Command& command) const {
    const Steps& steps = is_one_of<Undo>(command) ? done_ : undone_;
    return is_one_of<Undo, Redo>(command) && !steps.empty() ? steps.back()->objects() : trowel::objects_in(command);
}

void History::forget_furthest() {
    Steps& steps = done_.size() >= undone_.size() ? done_ : undone_;
    if (!steps.empty()) {
        bytes_ -= steps.front()->bytes();
        steps.pop_front();
    }
}

std::optional<Refusal> History::check_has_step(const Rules& rules, bool is_undo) const {
    if (!rules.game.rules.undo) {
        return Refusal(Reason::not_allowed, "This game has no undo");
    }
    if ((is_undo ? done_ : undone_).empty()) {
        return Refusal(Reason::invalid, is_undo ? "There is nothing to undo" : "There is nothing to redo");
    }
    return std::nullopt;
}

Result<Outcome> History::reverse(const Rules& rules, World& world, PlayerId player, const Command& command,
                                 WorkMeter& meter) {
    const bool is_undo = is_one_of<Undo>(command);
    if (const auto refusal = check_has_step(rules, is_undo)) {
        return *refusal;
    }
    Steps& from = is_undo ? done_ : undone_;
    const std::shared_ptr<const Step> step = from.back();
    std::optional<Changes> wanted = step->opposite(world, sharing_team(rules, world, player));
    if (!wanted) {
        pop(from);
        return overtaken();
    }
    Result<Plan> plan = judge_reversal(rules, world, player, std::move(*wanted), step->consequential(), meter);
    if (!plan) {
        return note_refusal(from, plan.refusal());
    }
    if (is_undo ? std::get<Undo>(command).spares_claims : std::get<Redo>(command).spares_claims) {
        if (const ClaimLoss loss = claim_loss_of(world, plan->edits, plan->other_writes.areas, meter);
            loss.stranded > 0) {
            return Outcome{.unconfirmed = loss};
        }
    }
    Transaction transaction(world);
    Result<Outcome> outcome =
        Execution(rules, world, Actor::as(player), meter).carry_out_reversal(transaction, std::move(*plan));
    if (!outcome) {
        return note_refusal(from, outcome.refusal());
    }
    outcome->changes = transaction.commit();
    Changes opposite = step_of(world, *outcome);
    opposite.players.clear();
    pop(from);
    push(is_undo ? undone_ : done_, opposite, with_consequences(step->consequential(), *outcome),
         sharing_team(rules, world, player));
    return outcome;
}

/// What is forbidden may be so for good, as undoing a purchase is where nothing is demolished, and would then keep all
/// older steps out of reach.
Refusal History::note_refusal(Steps& steps, Refusal refusal) {
    if (refusal.reason != Reason::not_allowed && refusal.reason != Reason::too_fast) {
        return refusal;
    }
    if (forbidden_ == steps.back()) {
        pop(steps);
        return Refusal(Reason::not_allowed, "That step is skipped. The one before it is next");
    }
    forbidden_ = steps.back();
    const std::string advised = refusal.detail + ". Try again to skip that step";
    return refusal.detail.empty() || advised.size() > max_detail_characters ? refusal
                                                                            : Refusal(refusal.reason, advised);
}

void History::push(Steps& steps, const Changes& changes, std::vector<ObjectId> consequential, TeamId team) {
    forbidden_.reset();
    steps.push_back(std::make_shared<const Step>(changes, std::move(consequential), team));
    bytes_ += steps.back()->bytes();
    while (done_.size() > (bytes_ > roomy_bytes ? least_undo_steps : most_undo_steps)) {
        bytes_ -= done_.front()->bytes();
        done_.pop_front();
    }
}

void History::pop(Steps& steps) {
    forbidden_.reset();
    bytes_ -= steps.back()->bytes();
    steps.pop_back();
}

}  // namespace trowel
