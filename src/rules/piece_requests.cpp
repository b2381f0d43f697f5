#include "rules/footing.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "rules/targets.hpp"

namespace trowel {
namespace {

std::optional<Refusal> check_variant(const World& world, const std::string& name, const std::string& variant) {
    const PieceKind* kind = world.grid().kind_named(name);
    if (!variant.empty() && (kind == nullptr || kind->variant_named(variant) == nullptr)) {
        return invalid("No such variant: " + variant);
    }
    return std::nullopt;
}

void put_in_storage(const Request& request, Piece& piece) {
    const OwnerScope scope = request.game.rules.storage;
    const PlayerId player = request.actor.player();
    piece.storage_team = scope == OwnerScope::team ? request.world.team_of(player) : TeamId::none;
    piece.storage = scope == OwnerScope::world || piece.storage_team != TeamId::none ? PlayerId::none : player;
}

/// A player's own storage stays theirs if the game later shares one. The game, acting for nobody, opens any.
bool may_take_from_storage(const Request& request, const Piece& piece) {
    const PlayerId player = request.actor.player();
    if (piece.storage_team != TeamId::none) {
        return player == PlayerId::none || piece.storage_team == request.world.team_of(player);
    }
    return player == PlayerId::none || piece.storage == player ||
           (piece.storage == PlayerId::none && request.game.rules.storage == OwnerScope::world);
}

}  // namespace

Result<Piece> new_piece(const Request& request, const std::string& name, const std::string& variant) {
    const PieceKind* kind = request.world.grid().kind_named(name);
    if (kind == nullptr) {
        return invalid("No such piece: " + name);
    }
    if (!kind->for_sale && !request.actor.is_game()) {
        return Refusal(Reason::not_allowed, (kind->label.empty() ? name : kind->label) + " is not for sale");
    }
    if (const auto refusal = check_variant(request.world, name, variant)) {
        return *refusal;
    }
    return Piece{.name = name, .form = kind->form, .variant = variant, .placed_by = request.actor.player()};
}

Result<Piece> put_within_bounds(const World& world, Piece piece, const Placement& placement) {
    if (placement.turns < 0 || placement.turns > 3) {
        return invalid("Turns must be from 0 to 3");
    }
    const CellRange& bounds = world.lattice().bounds;
    const auto out_of_bounds = [] { return Refusal(Reason::out_of_bounds, "Past the edge of the grid"); };
    if (!bounds.contains(placement.cell)) {
        return out_of_bounds();
    }
    piece = put_down(world, std::move(piece), placement);
    if (!bounds.contains(cells_of(piece.form, piece.placement))) {
        return out_of_bounds();
    }
    return is_within_limits(pose_of(piece, world.lattice()).origin) ? Result<Piece>(std::move(piece))
                                                                    : past_coordinate_limit();
}

Result<Piece> ground_within_bounds(const World& world, Piece piece) {
    Placement placement = piece.placement;
    if (is_grounded(world, piece) && every_cell.contains(placement.cell)) {
        placement = at_ground_level(world, piece.form, placement);
        // Ground that is lower than the grid, as a seabed may be, is then refused as ground.
        placement.cell.y = std::max(placement.cell.y, world.lattice().bounds.low.y);
    }
    return put_within_bounds(world, std::move(piece), placement);
}

Result<Plan> plan(const Request& request, const PlacePieces& command) {
    if (const auto refusal = check_count(command.placements.size())) {
        return *refusal;
    }
    const Result<Piece> piece = new_piece(request, command.name, command.variant);
    if (!piece) {
        return piece.refusal();
    }
    Plan planned{.created = {request.first_id, static_cast<std::uint32_t>(command.placements.size())}};
    planned.edits.reserve(command.placements.size());
    for (const Placement& placement : command.placements) {
        Result<Piece> placed = put_within_bounds(request.world, *piece, placement);
        if (!placed) {
            return placed.refusal();
        }
        planned.edits.push_back(
            {Action::place, planned.created[planned.edits.size()], std::nullopt, std::move(*placed)});
    }
    return planned;
}

Result<Plan> plan(const Request& request, const MovePiece& command) {
    const std::optional<Piece> before = request.world.piece(command.id);
    if (!before) {
        return request.world.contains(command.id) ? invalid("That is a part, not a piece") : no_such_object(command.id);
    }
    if (command.from_storage && !before->storage) {
        return Refusal(Reason::not_stored, "It has been taken out already");
    }
    if (before->storage && !may_take_from_storage(request, *before)) {
        return Refusal(Reason::not_stored);
    }
    if (const auto refusal = check_variant(request.world, before->name, command.variant.value_or(""))) {
        return *refusal;
    }
    Result<Piece> after =
        put_within_bounds(request.world, *before, {command.cell, command.turns.value_or(before->placement.turns)});
    if (!after) {
        return after.refusal();
    }
    after->variant = command.variant.value_or(before->variant);
    return Plan{.edits = {{before->storage ? Action::retrieve : Action::move, command.id, *before, std::move(*after)}}};
}

Result<Plan> plan(const Request& request, const StorePieces& command) {
    return plan_edits(request.world, command.ids, Action::store, [&](Object object) -> Result<std::optional<Object>> {
        auto* piece = std::get_if<Piece>(&object);
        if (piece == nullptr) {
            return invalid("Only a piece can be stored");
        }
        put_in_storage(request, *piece);
        piece->group = GroupId::none;
        piece->swing = 0;
        return {std::move(object)};
    });
}

Result<Plan> plan(const Request& request, const GrantPiece& command) {
    Result<Piece> piece = new_piece(request, command.name, command.variant);
    if (!piece) {
        return piece.refusal();
    }
    put_in_storage(request, *piece);
    return Plan{.edits = {{Action::grant, request.first_id, std::nullopt, std::move(*piece)}},
                .created = {request.first_id, 1}};
}

}  // namespace trowel
