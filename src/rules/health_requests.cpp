#include "geometry/distance.hpp"
#include "geometry/region_search.hpp"
#include "rules/request.hpp"
#include "world/description.hpp"
#include "world/internals.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/structure.hpp>

namespace trowel {
namespace {

/// In ascending order. It stops once there are more than a command can take.
std::vector<ObjectId> pieces_with_health_near(const World& world, const Vec3& point, double radius) {
    const PieceTable& pieces = WorldInternals::pieces(world);
    const Solid center{Shape::ball, point, Vec3{0}};
    const double reach = radius + touch_tolerance;
    std::vector<ObjectId> ids;
    for_each_item_meeting(Bounds{point, point}.grown(reach), pieces.tree(), [&](std::uint32_t row) {
        const PieceKind* kind = pieces.kind_at(row);
        for (std::size_t index = 0; kind != nullptr && kind->max_health > 0 && index < pieces.solid_count(row);
             ++index) {
            if (come_within(center, pieces.solid(row, index), reach)) {
                ids.push_back(pieces.id_at(row));
                break;
            }
        }
        return ids.size() <= max_objects_per_command;
    });
    std::ranges::sort(ids);
    return ids;
}

Result<std::vector<ObjectId>> targets_of_damage(const World& world, const Damage& command) {
    if (command.position) {
        if (!command.ids.empty() || !is_within_limits(*command.position) ||
            !Range{0, max_coordinate}.contains(command.radius)) {
            return invalid("Give ids, or a position and a radius of up to 100000");
        }
        std::vector<ObjectId> ids = pieces_with_health_near(world, *command.position, command.radius);
        const std::optional<Refusal> refusal = ids.empty() ? std::nullopt : check_count(ids.size());
        return refusal ? Result<std::vector<ObjectId>>(*refusal) : std::move(ids);
    }
    Result<std::vector<ObjectId>> ids = checked_targets(world, command.ids);
    if (ids) {
        std::erase_if(*ids, [&](ObjectId id) { return !health_of(world, id); });
    }
    return ids && ids->empty() ? invalid("That has no health") : ids;
}

Result<Piece> standing_piece(const World& world, ObjectId id) {
    if (!world.stands(id)) {
        return not_standing(world, id);
    }
    std::optional<Piece> piece = world.piece(id);
    return piece ? Result<Piece>(std::move(*piece)) : invalid("That is a part, not a piece");
}

}  // namespace

std::optional<BoundedValue> health_of(const World& world, ObjectId piece) {
    const PieceKind* kind = kind_of_piece(world, piece);
    if (kind == nullptr || kind->max_health == 0) {
        return std::nullopt;
    }
    const TraitValue value = world.trait({Holder::of(piece), health_trait}).value_or(kind->max_health);
    const auto* number = std::get_if<std::int64_t>(&value);
    return BoundedValue{number != nullptr ? *number : kind->max_health, kind->max_health};
}

Result<Plan> plan(const Request& request, const Damage& command) {
    if (command.amount < 0 || command.amount > max_trait_number) {
        return invalid("An amount of damage must be from 0 to 2^53");
    }
    const Result<std::vector<ObjectId>> ids = targets_of_damage(request.world, command);
    if (!ids) {
        return ids.refusal();
    }
    Plan planned;
    for (const ObjectId id : command.amount > 0 ? *ids : std::vector<ObjectId>()) {
        const std::int64_t left =
            std::max<std::int64_t>(existing(health_of(request.world, id)).value - command.amount, 0);
        planned.other_writes.traits.push_back(
            existing(trait_write(request.world, {Holder::of(id), health_trait}, left)));
    }
    return planned;
}

Result<Plan> plan(const Request& request, const Repair& command) {
    const Result<Piece> piece = standing_piece(request.world, command.id);
    if (!piece || !health_of(request.world, command.id)) {
        return piece ? invalid("That has no health") : piece.refusal();
    }
    return Plan{.edits = {{Action::repair, command.id, *piece, *piece}}};
}

Result<Plan> plan(const Request& request, const Upgrade& command) {
    const Result<Piece> before = standing_piece(request.world, command.id);
    if (!before) {
        return before.refusal();
    }
    const PieceKind* from = kind_of_piece(request.world, command.id);
    const PieceKind* to = request.world.grid().kind_named(command.name);
    if (from == nullptr || to == nullptr || std::ranges::count(from->upgrades_to, command.name) == 0) {
        return invalid(from == nullptr || from->upgrades_to.empty() ? "That has no upgrade"
                                                                    : "That cannot become " + command.name);
    }
    Piece changed = *before;
    changed.name = to->name;
    changed.variant = to->variant_named(before->variant) != nullptr ? before->variant : "";
    Result<Piece> after = put_within_bounds(request.world, std::move(changed), before->placement);
    if (!after) {
        return after.refusal();
    }
    after->swing = to->hinge ? before->swing : 0;
    const Holder holder = Holder::of(command.id);
    Plan planned{.edits = {{Action::upgrade, command.id, *before, std::move(*after)}}};
    if (from->max_health > 0 || to->max_health > 0) {
        planned.other_writes.traits = {{{holder, health_trait}, std::nullopt}, {{holder, decay_trait}, std::nullopt}};
    }
    return planned;
}

}  // namespace trowel
