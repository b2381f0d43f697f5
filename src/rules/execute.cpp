#include "rules/hook_calls.hpp"
#include "rules/plan.hpp"
#include "world/internals.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/judge.hpp>

namespace trowel {
namespace {

template <class Value>
void add_write(const Edit& edit, std::size_t most, std::vector<Write<ObjectId, Value>>& writes) {
    const std::optional<Object>& either = edit.after ? edit.after : edit.before;
    if (either && std::holds_alternative<Value>(*either)) {
        writes.reserve(most);
        writes.push_back({edit.id, edit.after ? std::optional(std::get<Value>(*edit.after)) : std::nullopt});
    }
}

/// An object's traits end with it, and go with it into a storage that only one page sees.
Writes traits_following(const World& world, std::span<const Edit> edits) {
    Writes writes;
    for (const Edit& edit : edits) {
        for (auto& write : world.written_traits(Holder::of(edit.id))) {
            if (edit.after && write.value) {
                write.value->audience = audience_of(world, write.id.holder);
            } else {
                write.value.reset();
            }
            writes.traits.push_back(std::move(write));
        }
    }
    return writes;
}

void write_plan(Transaction& transaction, const Plan& plan) {
    Writes writes = plan.other_writes;
    for (const Edit& edit : plan.edits) {
        add_write(edit, plan.edits.size(), writes.parts);
        add_write(edit, plan.edits.size(), writes.pieces);
    }
    WorldInternals::write_unchecked(transaction, writes);
    if (const Writes traits = traits_following(transaction.world(), plan.edits); !traits.traits.empty()) {
        WorldInternals::write_unchecked(transaction, traits);
    }
}

const Object* if_removed(const Edit& edit) {
    return edit.arriving() == nullptr && edit.action != Action::fall ? edit.leaving() : nullptr;
}

}  // namespace

Changes predict(World& world, const Plan& plan) {
    Transaction transaction(world);
    write_plan(transaction, plan);
    return transaction.commit();
}

Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command) {
    WorkMeter meter;
    return execute(rules, world, actor, command, meter);
}

Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command,
                        WorkMeter& meter) {
    Result<Plan> plan = judge(rules, world, actor, command, world.next_id(), meter);
    if (!plan) {
        return plan.refusal();
    }
    meter.allow(steps_allowed_for(*plan));
    Transaction transaction(world);
    WorldInternals::lend_to_hooks(transaction, true);
    const HookCalls hooks(rules, world, actor.player(), *plan, meter);
    const auto on_remove = [&](const Hooks& game, const Context& context) {
        return game.on_remove(context, transaction);
    };
    const auto on_place = [&](const Hooks& game, const Context& context) {
        return game.on_place(context, transaction);
    };
    if (const auto refusal = hooks.at_each(if_removed, on_remove)) {
        return *refusal;
    }
    write_plan(transaction, *plan);
    if (const auto refusal = hooks.at_each(&Edit::put_down, on_place)) {
        return *refusal;
    }
    WorldInternals::lend_to_hooks(transaction, false);
    return Outcome{transaction.commit(), std::move(plan->edits), plan->created};
}

}  // namespace trowel
