#include "rules/access.hpp"
#include "rules/carrying.hpp"
#include "rules/clearance.hpp"
#include "rules/command_descriptions.hpp"
#include "rules/free_piece_checks.hpp"
#include "rules/grouping.hpp"
#include "rules/hook_calls.hpp"
#include "rules/limits.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "rules/support_checks.hpp"
#include "rules/trial.hpp"
#include "world/internals.hpp"

#include <algorithm>

namespace trowel {
namespace {

using Verdict = std::optional<Refusal>;

/// Steps 2 to 7, for a request that is sound.
class Trial {
public:
    Trial(const Rules& rules, const World& world, const Actor& actor, const Plan& plan, WorkMeter& meter)
        : rules_(rules),
          world_(world),
          actor_(actor),
          plan_(plan),
          meter_(meter),
          hooks_(rules, world, actor.player(), plan, meter),
          edited_(plan.edits.size()) {
        std::ranges::transform(plan.edits, edited_.begin(), &Edit::id);
    }

    [[nodiscard]] Verdict run() const {
        for (const auto step : {&Trial::reach, &Trial::access, &Trial::slots, &Trial::clearance, &Trial::support,
                                &Trial::limits, &Trial::lights_and_signs, &Trial::game_check}) {
            if (Verdict refusal = (this->*step)()) {
                return refusal;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_permitted() const { return !reach() && !access(); }

private:
    [[nodiscard]] Verdict reach() const {
        const bool is_exempt = actor_.is_game() || plan_.is_reversal || plan_.edits.empty();
        return is_exempt ? std::nullopt : check_reach(rules_.game, world_, actor_.player(), plan_.edits);
    }

    [[nodiscard]] Verdict access() const {
        if (actor_.is_game()) {
            return std::nullopt;
        }
        Verdict refusal = check_authority(rules_, world_, actor_.player(), plan_);
        for (const auto end : {&Edit::leaving, &Edit::arriving}) {
            refusal = refusal ? refusal : hooks_.at_each(end, &Hooks::check_access);
        }
        return refusal;
    }

    [[nodiscard]] Verdict slots() const { return check_slots(world_, plan_.edits, edited_); }
    [[nodiscard]] Verdict clearance() const { return check_clearance(rules_.game, world_, plan_, edited_, meter_); }
    [[nodiscard]] Verdict support() const { return check_support(world_, plan_, meter_); }
    [[nodiscard]] Verdict limits() const { return check_limits(rules_.game.rules, world_, actor_, plan_); }
    [[nodiscard]] Verdict lights_and_signs() const {
        return actor_.is_game() || plan_.is_reversal ? std::nullopt : check_lights_and_signs(rules_.game.parts, plan_);
    }
    [[nodiscard]] Verdict game_check() const { return hooks_.at_each(&Edit::put_down, &Hooks::check_place); }

    const Rules& rules_;
    const World& world_;
    Actor actor_;
    const Plan& plan_;
    WorkMeter& meter_;
    HookCalls hooks_;
    std::vector<ObjectId> edited_;  ///< A plan's edits are in ascending order.
};

/// False unless the plan opens a door.
bool swing_the_other_way(Plan& plan) {
    Edit& edit = plan.edits.front();
    auto* door = edit.after ? std::get_if<Piece>(&*edit.after) : nullptr;
    if (door == nullptr || door->swing == 0 || edit.after == edit.before) {
        return false;
    }
    door->swing = -door->swing;
    return true;
}

/// Otherwise anybody could lock another's objects in a group, by adding a protected part of their own.
bool drop_forbidden_edits(const Rules& rules, const World& world, const Actor& actor, Plan& plan, WorkMeter& meter) {
    std::erase_if(plan.edits, [&](const Edit& edit) {
        const Plan alone{.edits = {edit}};
        return !Trial(rules, world, actor, alone, meter).is_permitted();
    });
    leave_divided_groups(world, plan);
    return !plan.edits.empty();
}

/// Turns a plan that was refused into the command's second choice, if it has one.
bool try_another_way(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                     const Refusal& refusal, Plan& plan, WorkMeter& meter) {
    const Reason reason = refusal.reason;
    if (is_one_of<Use>(command)) {
        return (reason == Reason::not_allowed || refusal.detail == overlapping_piece_detail) &&
               swing_the_other_way(plan);
    }
    return is_one_of<Ungroup>(command) && (reason == Reason::not_allowed || reason == Reason::out_of_range) &&
           drop_forbidden_edits(rules, world, actor, plan, meter);
}

}  // namespace

Verdict try_plan(const Rules& rules, const World& world, const Actor& actor, const Plan& plan, WorkMeter& meter) {
    return Trial(rules, world, actor, plan, meter).run();
}

Result<Plan> plan_with_carried(const Request& request, const Command& command, WorkMeter& meter) {
    Result<Plan> plan = plan_request(request, command);
    if (!plan) {
        return plan;
    }
    if (!request.actor.is_game() && info_of(command).askers == Askers::game) {
        return Refusal(Reason::not_allowed, "Only the game may do that");
    }
    meter.allow(steps_allowed_for(*plan));
    // The limit on a player's rate would otherwise see only the one object that the command names.
    meter.add_unlimited(steps_for_unnamed_members(request.world, command));
    const auto* mirror = std::get_if<Mirror>(&command);
    if (const Verdict stuck =
            add_carried_edits(request.game, request.world,
                              mirror != nullptr ? std::optional(mirror->plane) : std::nullopt, *plan, meter)) {
        return *stuck;
    }
    return plan;
}

Result<Plan> judge(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                   ObjectId first_id, WorkMeter& meter) {
    Result<Plan> plan = plan_with_carried({rules, world, actor, first_id}, command, meter);
    if (!plan) {
        return plan;
    }
    const Verdict refusal = try_plan(rules, world, actor, *plan, meter);
    if (refusal && (!try_another_way(rules, world, actor, command, *refusal, *plan, meter) ||
                    try_plan(rules, world, actor, *plan, meter))) {
        return *refusal;
    }
    if (const auto* act = std::get_if<Act>(&command); act != nullptr && !actor.is_game()) {
        if (const Verdict forbidden = check_may_act(rules, world, actor.player(), *act, meter)) {
            return *forbidden;
        }
    }
    return plan;
}

Verdict find_refusal(const Rules& rules, const World& world, const Actor& actor, const Command& command) {
    WorkMeter meter;
    const Result<Plan> plan = judge(rules, world, actor, command, world.next_id(), meter);
    return plan ? std::nullopt : Verdict(plan.refusal());
}

}  // namespace trowel
