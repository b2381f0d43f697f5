#include "rules/access.hpp"
#include "rules/clearance.hpp"
#include "rules/hook_calls.hpp"
#include "rules/request.hpp"

#include <trowel/rules/judge.hpp>

#include <algorithm>

namespace trowel {
namespace {

using Verdict = std::optional<Refusal>;

/// Steps 2 to 7, for a request that is sound.
class Trial {
public:
    Trial(const Rules& rules, const World& world, const Actor& actor, const Command& command, const Plan& plan)
        : rules_(rules),
          world_(world),
          actor_(actor),
          command_(command),
          plan_(plan),
          edits_(plan.edits),
          hooks_(rules, world, actor.player(), plan.edits),
          edited_(plan.edits.size()) {
        std::ranges::transform(edits_, edited_.begin(), &Edit::id);
    }

    [[nodiscard]] Verdict run() const {
        for (const auto step :
             {&Trial::reach, &Trial::access, &Trial::slots, &Trial::clearance, &Trial::limits, &Trial::game_check}) {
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
        if (actor_.is_game() || character == world_.characters().end()) {
            return std::nullopt;
        }
        return for_each_edit(
            [&](const Edit& edit) { return check_reach(rules_.game, world_, character->second, edit); });
    }

    [[nodiscard]] Verdict access() const {
        if (actor_.is_game()) {
            return std::nullopt;
        }
        Verdict refusal = check_authority(rules_, world_, actor_.player(), command_, plan_);
        for (const auto end : {&Edit::leaving, &Edit::arriving}) {
            refusal = refusal ? refusal : hooks_.at_each(end, &Hooks::check_access);
        }
        return refusal;
    }

    [[nodiscard]] Verdict slots() const { return check_slots(world_, edits_, edited_); }

    [[nodiscard]] Verdict clearance() const {
        return for_each_edit([&](const Edit& edit) {
            return edit.arriving() != nullptr ? check_clearance(rules_.game, world_, *edit.arriving(), edited_)
                                              : std::nullopt;
        });
    }

    [[nodiscard]] Verdict limits() const {
        const BuildRules& limits = rules_.game.rules;
        const auto added =
            static_cast<std::size_t>(std::ranges::count_if(edits_, [](const Edit& edit) { return !edit.before; }));
        if (added > 0 && world_.object_count() + added > limits.max_objects) {
            return Refusal(Reason::world_full,
                           "This world holds at most " + std::to_string(limits.max_objects) + " objects");
        }
        if (added > 0 && actor_.player() != PlayerId::none &&
            world_.count_placed_by(actor_.player()) + added > limits.max_objects_per_player) {
            return Refusal(Reason::player_full,
                           "Each player may have " + std::to_string(limits.max_objects_per_player) + " objects");
        }
        return std::nullopt;
    }

    [[nodiscard]] Verdict game_check() const { return hooks_.at_each(&Edit::arriving, &Hooks::check_place); }

    const Rules& rules_;
    const World& world_;
    Actor actor_;
    const Command& command_;
    const Plan& plan_;
    std::span<const Edit> edits_;
    HookCalls hooks_;
    std::vector<ObjectId> edited_;  ///< A plan's edits are in ascending order.
};

}  // namespace

Result<Plan> judge(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                   ObjectId first_id) {
    Result<Plan> plan = plan_request({rules.game, world, actor, first_id}, command);
    if (const Verdict refusal = plan ? Trial(rules, world, actor, command, *plan).run() : std::nullopt) {
        return *refusal;
    }
    return plan;
}

Verdict find_refusal(const Rules& rules, const World& world, const Actor& actor, const Command& command) {
    const Result<Plan> plan = judge(rules, world, actor, command, world.next_id());
    return plan ? std::nullopt : Verdict(plan.refusal());
}

}  // namespace trowel
