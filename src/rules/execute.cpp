#include "rules/execution.hpp"
#include "rules/plan.hpp"
#include "rules/targets.hpp"
#include "world/internals.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/judge.hpp>

namespace trowel {
namespace {

template <class Kind>
void add_write(const Edit& edit, std::size_t most, std::vector<WriteRef<Kind>>& writes) {
    const std::optional<Object>& either = edit.after ? edit.after : edit.before;
    if (either && std::holds_alternative<Kind>(*either)) {
        writes.reserve(most);
        writes.push_back({edit.id, std::get_if<Kind>(pointer_to(edit.after))});
    }
}

/// An object's traits end with it, and go with it into a storage that only one page sees.
Writes traits_following(const World& world, std::span<const Edit> edits) {
    Writes writes;
    if (edits.empty() || !WorldInternals::has_object_traits(world)) {
        return writes;
    }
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

Result<Plan> plan_by_writing(const Rules& rules, World& world, const Actor& actor, const Command& command,
                             ObjectId first_id, CommandBatch* made) {
    WorkMeter meter;
    Transaction taken_back(world);
    Execution execution(rules, world, actor, meter);
    execution.rehearse_from(first_id, made);
    const Result<Outcome> outcome = execution.carry_out(taken_back, command);
    if (!outcome) {
        return outcome.refusal();
    }
    return Plan{.other_writes = WorldInternals::changes_of(taken_back).net().forward(), .created = outcome->created};
}

}  // namespace

void write_plan(Transaction& transaction, const Plan& plan) {
    ObjectWrites objects(plan.other_writes);
    for (const Edit& edit : plan.edits) {
        add_write(edit, plan.edits.size(), objects.parts);
        add_write(edit, plan.edits.size(), objects.pieces);
    }
    WorldInternals::write_unchecked(transaction, plan.other_writes, objects);
    if (const Writes traits = traits_following(transaction.world(), plan.edits); !traits.traits.empty()) {
        WorldInternals::write_unchecked(transaction, traits);
    }
}

Changes predict(World& world, const Plan& plan) {
    Transaction transaction(world);
    write_plan(transaction, plan);
    return transaction.commit();
}

Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command) {
    WorkMeter meter;
    return execute(rules, world, actor, command, meter);
}

Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command, WorkMeter& meter,
                        PaymentLedger* ledger) {
    Transaction transaction(world);
    Execution execution(rules, world, actor, meter, ledger);
    Result<Outcome> outcome = execution.carry_out(transaction, command);
    if (outcome) {
        outcome->changes = transaction.commit();
    }
    return outcome;
}

Result<Plan> rehearse(const Rules& rules, World& world, const Actor& actor, const Command& command, ObjectId first_id,
                      CommandBatch* made) {
    if (!is_one_of<CommandBatch, Procedure>(command)) {
        WorkMeter meter;
        return judge(rules, world, actor, command, first_id, meter);
    }
    // Writing a loose part forgets where it had got to.
    MotionState motion_state = world.motion_state();
    Result<Plan> plan = plan_by_writing(rules, world, actor, command, first_id, made);
    world.set_motion_state(std::move(motion_state));
    return plan;
}

}  // namespace trowel
