#include "rules/limits.hpp"

#include "world/internals.hpp"

#include <trowel/world/light.hpp>
#include <trowel/world/sign.hpp>

namespace trowel {
namespace {

using Verdict = std::optional<Refusal>;

struct BlueprintTotal {
    std::size_t blueprints = 0;
    std::size_t objects = 0;

    void add(const Blueprint& blueprint) {
        ++blueprints;
        objects += blueprint.build.size();
    }

    [[nodiscard]] bool exceeds(const BlueprintTotal& limit) const {
        return blueprints > limit.blueprints || objects > limit.objects;
    }

    [[nodiscard]] std::string in_words() const {
        return std::to_string(blueprints) + " blueprints, of " + std::to_string(objects) + " objects in all";
    }
};

constexpr BlueprintTotal most_of_author{max_blueprints, max_objects_in_blueprints};
constexpr BlueprintTotal most_of_world{2000, 1'000'000};
/// An author may have this much however full the world is, so that no few players can shut out the rest.
constexpr BlueprintTotal assured_share{10, 5000};

Verdict check_world_size(const BuildRules& limits, const World& world, const Plan& plan) {
    const auto added = static_cast<std::size_t>(
        std::ranges::count_if(plan.edits, [](const Edit& edit) { return !edit.before && edit.after; }));
    if (added > 0 && world.object_count() + added > limits.max_objects) {
        return Refusal(Reason::world_full,
                       "This world holds at most " + std::to_string(limits.max_objects) + " objects");
    }
    return std::nullopt;
}

PlayerId quota_holder_at(const std::optional<Object>& end) {
    return end ? std::visit([](const auto& either) { return quota_holder_of(either); }, *end) : PlayerId::none;
}

/// Storing and retrieving can move a piece from one player's count to another's.
Verdict check_quotas(const BuildRules& limits, const World& world, PlayerId asker, const Plan& plan) {
    if (world.object_count() + plan.edits.size() <= limits.max_objects_per_player) {
        return std::nullopt;
    }
    std::map<PlayerId, std::int64_t> gains;
    for (const Edit& edit : plan.edits) {
        if (const PlayerId from = quota_holder_at(edit.before), to = quota_holder_at(edit.after); from != to) {
            --gains[from];
            ++gains[to];
        }
    }
    gains.erase(PlayerId::none);
    for (const auto& [player, gain] : gains) {
        const auto used = static_cast<std::int64_t>(WorldInternals::quota_used_by(world, player));
        // A piece that is retrieved counts against its placer again. The margin keeps a placer at their limit from
        // locking it in somebody else's storage, and its bound keeps two players from multiplying their share.
        const std::int64_t most = std::int64_t{limits.max_objects_per_player} * (player == asker ? 1 : 2);
        if (gain > 0 && used + gain > most) {
            return Refusal(Reason::player_full, player == asker
                                                    ? "Each player may have " + std::to_string(most) + " objects"
                                                    : "Whoever placed it has too many objects already");
        }
    }
    return std::nullopt;
}

Verdict check_blueprint_share(const World& world, const Actor& actor, const std::string& name, const Blueprint& added) {
    BlueprintTotal of_author;
    of_author.add(added);
    BlueprintTotal of_world = of_author;
    for (const auto& [other_name, other] : world.blueprints()) {
        if (other_name != name) {
            of_world.add(other);
            if (other.author == added.author) {
                of_author.add(other);
            }
        }
    }
    if (of_author.exceeds(most_of_author)) {
        return added.author == PlayerId::none
                   ? Refusal(Reason::world_full, "The game keeps " + most_of_author.in_words())
                   : Refusal(Reason::player_full, "A player keeps " + most_of_author.in_words());
    }
    if (!actor.is_game() && of_author.exceeds(assured_share) && of_world.exceeds(most_of_world)) {
        return Refusal(Reason::world_full, "A world keeps " + most_of_world.in_words());
    }
    return std::nullopt;
}

}  // namespace

Verdict check_limits(const BuildRules& limits, const World& world, const Actor& actor, const Plan& plan) {
    Verdict refusal = check_world_size(limits, world, plan);
    // The game acts for nobody when it restores an export, whose players may have more than they could now come by.
    if (!refusal && actor.player() != PlayerId::none) {
        refusal = check_quotas(limits, world, actor.player(), plan);
    }
    for (const auto& [name, added] : plan.other_writes.blueprints) {
        refusal = !refusal && added ? check_blueprint_share(world, actor, name, *added) : refusal;
    }
    return refusal;
}

std::optional<Refusal> check_lights_and_signs(const PartRules& rules, const Plan& plan) {
    if (rules.signs && rules.light_range >= max_light_range) {
        return std::nullopt;
    }
    const Part plain;
    const auto part_in = [&](const std::optional<Object>& object) -> const Part& {
        return object && std::holds_alternative<Part>(*object) ? std::get<Part>(*object) : plain;
    };
    for (const Edit& edit : plan.edits) {
        const std::optional<Light> light = light_of(part_in(edit.after));
        const std::optional<Light> earlier = light_of(part_in(edit.before));
        if (light && light->range > std::max(rules.light_range, earlier ? earlier->range : 0)) {
            return Refusal(Reason::not_allowed, rules.light_range > 0
                                                    ? "That light's range is more than this game allows"
                                                    : "This game has no lights on parts");
        }
        const std::optional<Sign> sign = rules.signs ? std::nullopt : sign_of(part_in(edit.after));
        if (sign && sign->text != sign_of(part_in(edit.before)).value_or(Sign()).text) {
            return Refusal(Reason::not_allowed, "This game has no signs on parts");
        }
    }
    return std::nullopt;
}

}  // namespace trowel
