#include "rules/request.hpp"

#include "base/existing.hpp"
#include "rules/command_descriptions.hpp"
#include "world/id_lists.hpp"
#include "world/quantization.hpp"

#include <algorithm>

namespace trowel {
namespace {

std::size_t cells_filled_by(const Object* object) {
    const auto* piece = std::get_if<Piece>(object);
    return piece != nullptr ? static_cast<std::size_t>(piece->form.size.x * piece->form.size.y * piece->form.size.z)
                            : 0;
}

std::size_t cells_filled_by(const Plan& plan) {
    std::size_t cells = 0;
    for (const Edit& edit : plan.edits) {
        cells += cells_filled_by(edit.arriving());
    }
    return cells;
}

/// Far more than one command could take, so that no number wraps round to another group's.
bool is_out_of_groups(const World& world) {
    return static_cast<std::uint32_t>(world.last_group()) > 4'000'000'000U;
}

template <class Reversal>
    requires std::same_as<Reversal, Undo> || std::same_as<Reversal, Redo>
Result<Plan> plan(const Request& /*request*/, const Reversal& /*command*/) {
    return invalid("Only a room's history can undo or redo");
}

template <class Compound>
    requires std::same_as<Compound, CommandBatch> || std::same_as<Compound, Procedure>
Result<Plan> plan(const Request& /*request*/, const Compound& /*command*/) {
    return invalid("Only a room or a replica can judge a batch");
}

}  // namespace

std::optional<Refusal> check_count(std::uint64_t count) {
    if (count == 0) {
        return invalid("There is nothing to edit");
    }
    if (count > max_objects_per_command) {
        return invalid("One edit takes at most 100000 objects");
    }
    return std::nullopt;
}

std::optional<Refusal> check_sound(const Part& part) {
    if (const auto flaw = find_flaw(part)) {
        return invalid(*flaw);
    }
    return is_within_limits(part.solid.position) ? std::nullopt : std::optional(past_coordinate_limit());
}

Object as_grabbed(const World& world, ObjectId id) {
    Object object = existing(world.object_now(id));
    if (auto* part = std::get_if<Part>(&object)) {
        part->put_at.reset();
        part->solid.position = quantize(part->solid.position);
    }
    return object;
}

Action action_between(ObjectRef before, ObjectRef after) {
    if (before.piece != nullptr && after.piece != nullptr) {
        if (before.piece->name != after.piece->name) {
            return Action::upgrade;
        }
        return before.piece->placement == after.piece->placement ? Action::alter : Action::move;
    }
    const auto space = [](const Part& part) { return std::tie(part.solid, part.anchored, part.collides); };
    const bool stays = before.part != nullptr && after.part != nullptr && space(*before.part) == space(*after.part);
    return stays ? Action::alter : Action::move;
}

Refusal no_such_object(ObjectId id) {
    return invalid(missing_object_detail + std::to_string(static_cast<std::uint64_t>(id)));
}

Refusal not_standing(const World& world, ObjectId id) {
    return world.contains(id) ? invalid("That piece is in storage") : no_such_object(id);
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
        return not_standing(world, *missing);
    }
    return ids;
}

std::uint64_t steps_allowed_for(std::size_t objects, std::size_t cells) {
    // Some 30 milliseconds for any command, and for a large one about as long again as writing and saving it takes.
    constexpr std::uint64_t for_command = 2'000'000;
    constexpr std::uint64_t for_object = 512;
    constexpr std::uint64_t for_cell = 16;
    return for_command + for_object * objects + for_cell * cells;
}

std::uint64_t steps_allowed_for(const Plan& plan) {
    std::size_t filled = 0;
    std::size_t emptied = 0;
    std::uint64_t free_pieces = 0;
    for (const Edit& edit : plan.edits) {
        filled += cells_filled_by(edit.arriving());
        emptied += cells_filled_by(edit.leaving());
        const auto* piece = std::get_if<Piece>(edit.arriving() != nullptr ? edit.arriving() : edit.leaving());
        free_pieces += piece != nullptr && piece->is_free() ? 1U : 0U;
    }
    return steps_allowed_for(plan.edits.size(), std::max(filled, emptied)) + steps_allowed_for_free_piece * free_pieces;
}

Result<Plan> plan_request(const Request& request, const Command& command) {
    const bool names_player = !request.actor.is_game() || request.actor.player() != PlayerId::none;
    if (names_player && !request.world.players().contains(request.actor.player())) {
        return invalid("That player has not joined");
    }
    if (info_of(command).makes_groups && is_out_of_groups(request.world)) {
        return Refusal(Reason::world_full, "This world has used up its groups");
    }
    Result<Plan> planned = std::visit([&](const auto& alternative) { return plan(request, alternative); }, command);
    if (planned && cells_filled_by(*planned) > max_cells_per_command) {
        return invalid("One edit fills at most 1000000 cells");
    }
    if (planned && !request.actor.is_game() && attachment_bytes_in(planned->edits) > max_attachment_bytes_per_command) {
        return invalid(too_many_attachments);
    }
    if (planned && info_of(command).makes_groups && group_bytes_in(planned->edits) > max_attachment_bytes_per_command) {
        return invalid("One edit takes at most 4 MiB of groups and their names");
    }
    return planned;
}

}  // namespace trowel
