#include "rules/reversal.hpp"
#include "wire/world_codec.hpp"

#include <trowel/rules/history.hpp>

namespace trowel {
namespace {

/// Past this, a history keeps only the least number of steps.
constexpr std::size_t roomy_bytes = std::size_t{16} << 20U;

Refusal overtaken() {
    return Refusal(Reason::not_allowed, "It has been changed since, so that step is dropped");
}

}  // namespace

/// What a command changed, packed as for the network: a dragged castle is some 25 bytes a part instead of 300.
class History::Step {
public:
    explicit Step(const Changes& changes)
        : found_(wire::encode_message(changes.backward())), left_(wire::encode_message(changes.forward())) {
        found_.shrink_to_fit();
        left_.shrink_to_fit();
    }

    [[nodiscard]] std::size_t bytes() const { return found_.size() + left_.size(); }

    /// The changes that would take it back, if nothing had happened since.
    [[nodiscard]] Changes opposite() const {
        const auto pair_up = [](auto& changes, auto& left, auto& found) {
            // Writes that go backward are in reverse order.
            std::ranges::reverse(found);
            for (std::size_t index = 0; index < std::min(left.size(), found.size()); ++index) {
                changes.push_back({left[index].id, std::move(left[index].value), std::move(found[index].value)});
            }
        };
        Changes changes;
        Writes left = wire::decode_message<Writes>(left_).value_or(Writes());
        Writes found = wire::decode_message<Writes>(found_).value_or(Writes());
        for_each_kind_of_record(pair_up, changes, left, found);
        return changes;
    }

private:
    wire::Bytes found_;
    wire::Bytes left_;
};

Result<Outcome> History::execute(const Rules& rules, World& world, PlayerId player, const Command& command) {
    if (is_one_of<Undo, Redo>(command)) {
        return reverse(rules, world, player, is_one_of<Undo>(command));
    }
    Result<Outcome> outcome = trowel::execute(rules, world, Actor::as(player), command);
    Changes step = outcome && rules.game.rules.undo ? outcome->changes.net() : Changes();
    // Whom a player trusts is no edit, and must not change because they went back one step too many.
    step.players.clear();
    if (!step.empty()) {
        while (!undone_.empty()) {
            pop(undone_);
        }
        push(done_, step);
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
    Changes wanted = (is_one_of<Undo>(command) ? done_ : undone_).back()->opposite();
    if (is_overtaken(world, wanted)) {
        return overtaken();
    }
    const Result<Plan> plan = judge_reversal(rules, world, player, std::move(wanted));
    return plan ? std::nullopt : std::optional(plan.refusal());
}

UndoDepth History::depth() const {
    return {static_cast<std::uint32_t>(done_.size()), static_cast<std::uint32_t>(undone_.size())};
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

Result<Outcome> History::reverse(const Rules& rules, World& world, PlayerId player, bool is_undo) {
    if (const auto refusal = check_has_step(rules, is_undo)) {
        return *refusal;
    }
    Steps& from = is_undo ? done_ : undone_;
    Changes wanted = from.back()->opposite();
    if (is_overtaken(world, wanted)) {
        pop(from);
        return overtaken();
    }
    Result<Plan> plan = judge_reversal(rules, world, player, std::move(wanted));
    if (!plan) {
        return plan.refusal();
    }
    Changes changes = predict(world, *plan);
    pop(from);
    push(is_undo ? undone_ : done_, changes.net());
    return Outcome{std::move(changes), std::move(plan->edits)};
}

void History::push(Steps& steps, const Changes& changes) {
    steps.push_back(std::make_shared<const Step>(changes));
    bytes_ += steps.back()->bytes();
    while (done_.size() > (bytes_ > roomy_bytes ? least_undo_steps : most_undo_steps)) {
        bytes_ -= done_.front()->bytes();
        done_.pop_front();
    }
}

void History::pop(Steps& steps) {
    bytes_ -= steps.back()->bytes();
    steps.pop_back();
}

}  // namespace trowel
