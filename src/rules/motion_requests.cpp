#include "rules/plan.hpp"
#include "rules/request.hpp"

#include <algorithm>

// The commands by which doors swing and loose parts come to rest.
namespace trowel {
namespace {

/// The way that leaves the door further from the character.
int swing_away_from(const World& world, Piece door, PlayerId player) {
    const auto character = world.characters().find(player);
    if (character == world.characters().end()) {
        return 1;
    }
    const auto distance_at = [&](int swing) {
        door.swing = swing;
        return glm::distance(world.solids_of(door).back().position, character->second);
    };
    return distance_at(1) >= distance_at(-1) ? 1 : -1;
}

std::optional<Edit> edit_for(const World& world, const Settle::Rest& rest) {
    const std::optional<Part> before = world.part(rest.id);
    if (!before || before->anchored || before->solid.spot() != rest.from) {
        return std::nullopt;
    }
    if (!rest.to || !is_within_limits(rest.to->position)) {
        return Edit{Action::fall, rest.id, *before};
    }
    Part after = *before;
    after.solid = before->solid.at(*rest.to);
    after.put_at = before->put_at.value_or(rest.from);
    return Edit{Action::rest, rest.id, *before, std::move(after)};
}

}  // namespace

Result<Plan> plan(const Request& request, const Use& command) {
    const World& world = request.world;
    return plan_edits(world, {command.id}, Action::use, [&](Object object) -> Result<Object> {
        if (!is_door(object, world.grid())) {
            return invalid("That does not open");
        }
        auto& door = std::get<Piece>(object);
        const bool is_open = door.swing != 0;
        if (command.open != is_open) {
            door.swing = is_open ? 0 : swing_away_from(world, door, request.actor.player());
        }
        return object;
    });
}

Result<Plan> plan(const Request& request, const Settle& command) {
    if (const auto refusal = check_count(command.rests.size())) {
        return *refusal;
    }
    Plan planned;
    for (const Settle::Rest& rest : command.rests) {
        if (std::optional<Edit> edit = edit_for(request.world, rest)) {
            planned.edits.push_back(std::move(*edit));
        }
    }
    std::ranges::stable_sort(planned.edits, {}, &Edit::id);
    planned.edits.erase(std::ranges::unique(planned.edits, {}, &Edit::id).begin(), planned.edits.end());
    return planned;
}

}  // namespace trowel
