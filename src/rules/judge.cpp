#include "rules/access.hpp"
#include "rules/clearance.hpp"
#include "rules/hook_calls.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "rules/trial.hpp"

#include <algorithm>

namespace trowel {
namespace {

using Verdict = std::optional<Refusal>;

/// Steps 2 to 7, for a request that is sound.
class Trial {
public:
    Trial(const Rules& rules, const World& world, const Actor& actor, const Plan& plan)
        : rules_(rules),
          world_(world),
          actor_(actor),
          plan_(plan),
          edits_(plan.edits),
          hooks_(rules, world, actor.player(), plan),
          edited_(plan.edits.size()) {
        std::ranges::transform(edits_, edited_.begin(), &Edit::id);
    }

    [[nodiscard]] Verdict run() const {
        for (const auto step : {&Trial::reach, &Trial::access, &Trial::slots, &Trial::clearance, &Trial::limits,
                                &Trial::blueprint_limits, &Trial::game_check}) {
            if (Verdict refusal = (this->*step)()) {
                return refusal;
            }
        }
        return std::nullopt;
    }

private:
    template <class Check>
    [[nodiscard]] Verdict for_each_edit(Check check) const {
        for (const Edit& edit : edits_) {
            if (Verdict refusal = check(edit)) {
                return refusal;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Verdict reach() const {
        const auto character = world_.characters().find(actor_.player());
        if (actor_.is_game() || plan_.is_reversal || character == world_.characters().end()) {
            return std::nullopt;
        }
        return for_each_edit(
            [&](const Edit& edit) { return check_reach(rules_.game, world_, character->second, edit); });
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

    [[nodiscard]] Verdict slots() const { return check_slots(world_, edits_, edited_); }

    [[nodiscard]] Verdict clearance() const {
        return for_each_edit([&](const Edit& edit) {
            if (edit.action == Action::use) {
                return check_swing(rules_.game, world_, *edit.arriving());
            }
            const bool takes_new_space = edit.put_down() != nullptr && edit.action != Action::alter;
            return takes_new_space ? check_clearance(rules_.game, world_, *edit.arriving(), edited_) : std::nullopt;
        });
    }

    [[nodiscard]] Verdict limits() const {
        const BuildRules& limits = rules_.game.rules;
        std::size_t added = 0;
        std::map<PlayerId, std::size_t> added_by_placer;
        for (const Edit& edit : edits_) {
            if (!edit.before && edit.after) {
                ++added;
                ++added_by_placer[placer_of(*edit.after)];
            }
        }
        if (added > 0 && world_.object_count() + added > limits.max_objects) {
            return Refusal(Reason::world_full,
                           "This world holds at most " + std::to_string(limits.max_objects) + " objects");
        }
        for (const auto& [placer, count] : added_by_placer) {
            if (placer != PlayerId::none && world_.count_placed_by(placer) + count > limits.max_objects_per_player) {
                return Refusal(Reason::player_full,
                               "Each player may have " + std::to_string(limits.max_objects_per_player) + " objects");
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Verdict blueprint_limits() const {
        for (const auto& [name, added] : plan_.other_writes.blueprints) {
            std::size_t count = 1;
            std::size_t objects = added ? added->build.size() : 0;
            for (const auto& [other_name, other] : world_.blueprints()) {
                count += other_name != name ? 1U : 0U;
                objects += other_name != name ? other.build.size() : 0;
            }
            if (added && (count > max_blueprints || objects > max_objects_in_blueprints)) {
                return Refusal(Reason::world_full, "A world keeps " + std::to_string(max_blueprints) +
                                                       " blueprints, of " + std::to_string(max_objects_in_blueprints) +
                                                       " objects in all");
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Verdict game_check() const { return hooks_.at_each(&Edit::put_down, &Hooks::check_place); }

    const Rules& rules_;
    const World& world_;
    Actor actor_;
    const Plan& plan_;
    std::span<const Edit> edits_;
    HookCalls hooks_;
    std::vector<ObjectId> edited_;  ///< A plan's edits are in ascending order.
};

}  // namespace

Verdict try_plan(const Rules& rules, const World& world, const Actor& actor, const Plan& plan) {
    return Trial(rules, world, actor, plan).run();
}

Result<Plan> judge(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                   ObjectId first_id) {
    Result<Plan> plan = plan_request({rules.game, world, actor, first_id}, command);
    if (plan && !actor.is_game() && !is_open_to_players(command)) {
        return Refusal(Reason::not_allowed, "Only the game may do that");
    }
    if (const Verdict refusal = plan ? try_plan(rules, world, actor, *plan) : std::nullopt) {
        return *refusal;
    }
    return plan;
}

Verdict find_refusal(const Rules& rules, const World& world, const Actor& actor, const Command& command) {
    const Result<Plan> plan = judge(rules, world, actor, command, world.next_id());
    return plan ? std::nullopt : Verdict(plan.refusal());
}

}  // namespace trowel
