#include "rules/access.hpp"
#include "rules/request.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/world/transaction.hpp>

namespace trowel {
namespace {

/// An upright cylinder.
Solid body_of(const Game& game, const Vec3& feet) {
    const double width = 2 * game.character_radius;
    return {.shape = Shape::cylinder,
            .position = feet + up * (game.character_height / 2),
            .size = {game.character_height, width, width},
            .rotation = Rotation::about({0, 0, 1}, 90)};
}

std::optional<Refusal> check_clearance(const Game& game, const World& world, const Writes& writes) {
    for (const auto& [player, feet] : world.characters()) {
        const Solid body = body_of(game, feet);
        for (const auto& write : writes.parts) {
            if (write.value && overlaps(write.value->solid, body)) {
                return Refusal(Reason::blocked, "A character stands there");
            }
        }
    }
    return std::nullopt;
}

std::optional<Refusal> check_limit(const Game& game, const World& world, const IdRange& created) {
    if (created.count > 0 && world.part_count() + created.count > game.max_objects) {
        return Refusal(Reason::world_full, "This world holds at most " + std::to_string(game.max_objects) + " objects");
    }
    return std::nullopt;
}

}  // namespace

Result<Plan> judge(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                   ObjectId first_id) {
    Result<Plan> plan = plan_request(world, actor, command, first_id);
    if (!plan) {
        return plan;
    }
    if (!actor.is_game()) {
        if (const auto refusal = check_access(rules, world, actor.player(), command, plan->writes)) {
            return *refusal;
        }
    }
    if (const auto refusal = check_clearance(rules.game, world, plan->writes)) {
        return *refusal;
    }
    if (const auto refusal = check_limit(rules.game, world, plan->created)) {
        return *refusal;
    }
    return plan;
}

Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command) {
    const Result<Plan> plan = judge(rules, world, actor, command, world.next_id());
    if (!plan) {
        return plan.refusal();
    }
    return Outcome{commit(world, plan->writes), plan->created};
}

}  // namespace trowel
