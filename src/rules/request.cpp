#include "rules/request.hpp"

#include <algorithm>

namespace trowel {
namespace {

std::size_t cells_filled_by(const Plan& plan) {
    std::size_t cells = 0;
    for (const Edit& edit : plan.edits) {
        if (const auto* piece = std::get_if<Piece>(edit.arriving())) {
            cells += static_cast<std::size_t>(piece->form.size.x * piece->form.size.y * piece->form.size.z);
        }
    }
    return cells;
}

}  // namespace

std::optional<Refusal> check_count(std::size_t count) {
    if (count == 0) {
        return invalid("A command needs at least one object");
    }
    if (count > max_objects_per_command) {
        return invalid("A command takes at most 100000 objects");
    }
    return std::nullopt;
}

Refusal no_such_object(ObjectId id) {
    return invalid("No object has the id " + std::to_string(static_cast<std::uint64_t>(id)));
}

Refusal past_coordinate_limit() {
    return Refusal(Reason::out_of_bounds, "A coordinate must be within 100000 either way");
}

Result<std::vector<ObjectId>> checked_targets(const World& world, std::vector<ObjectId> ids) {
    sort_and_drop_repeats(ids);
    if (const auto refusal = check_count(ids.size())) {
        return *refusal;
    }
    const auto missing = std::ranges::find_if(ids, [&](ObjectId id) { return !world.stands(id); });
    if (missing != ids.end()) {
        return world.contains(*missing) ? invalid("That piece is in storage") : no_such_object(*missing);
    }
    return ids;
}

Result<Plan> plan_request(const Request& request, const Command& command) {
    const bool names_player = !request.actor.is_game() || request.actor.player() != PlayerId::none;
    if (names_player && !request.world.players().contains(request.actor.player())) {
        return invalid("That player has not joined");
    }
    Result<Plan> planned = std::visit([&](const auto& alternative) { return plan(request, alternative); }, command);
    if (planned && cells_filled_by(*planned) > max_cells_per_command) {
        return invalid("A command fills at most 1000000 cells");
    }
    return planned;
}

}  // namespace trowel
