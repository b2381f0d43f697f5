#include "rules/footing.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "rules/reshaping.hpp"
#include "rules/targets.hpp"
#include "world/group_paths.hpp"
#include "world/quantization.hpp"

namespace trowel {
namespace {

std::optional<Refusal> check_variant(const World& world, const std::string& name, const std::string& variant) {
    const PieceKind* kind = world.grid().kind_named(name);
    if (!variant.empty() && (kind == nullptr || kind->variant_named(variant) == nullptr)) {
        return invalid("No such variant: " + variant);
    }
    return std::nullopt;
}

/// By the palette as it is now, which may have changed since the piece was put down.
bool will_be_free(const World& world, const Piece& piece) {
    const PieceKind* kind = world.grid().kind_named(piece.name);
    return (kind != nullptr ? kind->form : piece.form).slot == SlotKind::free;
}

Refusal needs_position() {
    return invalid("A free piece takes a position, and no cell or turns");
}

Refusal needs_cell() {
    return invalid("A grid piece takes a cell, and no position or rotation");
}

Refusal past_grid() {
    return Refusal(Reason::out_of_bounds, "Past the edge of the grid");
}

Result<Piece> put_freely(const World& world, Piece piece, const Placement& placement) {
    if (!placement.spot || placement.cell != Cell{0} || placement.turns != 0) {
        return needs_position();
    }
    const Vec3& position = placement.spot->position;
    if (!is_within_limits(position)) {
        return is_finite(position) ? past_coordinate_limit() : invalid("A position must be finite");
    }
    if (!world.lattice().bounds.contains(world.lattice().cell_at(position))) {
        return past_grid();
    }
    const std::optional<Rotation> rotation = about_vertical(placement.spot->rotation);
    if (!rotation) {
        return Refusal(Reason::unsupported, "It must stand upright");
    }
    return put_down(world, std::move(piece), {.spot = Spot{quantize(position), *rotation}});
}

/// Where the piece stands, as its kind now gives that.
Placement present_placement(const World& world, const Piece& piece) {
    if (will_be_free(world, piece) == piece.is_free()) {
        return piece.placement;
    }
    const Pose pose = pose_of(piece, world.lattice());
    return piece.is_free() ? Placement{world.lattice().cell_at(pose.origin)} : Placement{.spot = pose.spot()};
}

Result<Placement> placement_after(const World& world, const Piece& piece, const MovePiece& command) {
    const Placement now = present_placement(world, piece);
    if (!now.spot) {
        return command.position || command.rotation ? Result<Placement>(needs_cell())
                                                    : Placement{command.cell, command.turns.value_or(now.turns)};
    }
    if (command.turns || (!command.position && (piece.storage || !command.rotation))) {
        return needs_position();
    }
    return Placement{
        command.cell, 0,
        Spot{command.position.value_or(now.spot->position), command.rotation.value_or(now.spot->rotation)}};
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
    const Placement placement{.spot = kind->form.slot == SlotKind::free ? std::optional(Spot()) : std::nullopt};
    return Piece{name, kind->form, placement, variant, 0, request.actor.player()};
}

Piece put_in_storage(const Game& game, const World& world, PlayerId player, Piece piece) {
    const OwnerScope scope = game.rules.storage;
    piece.storage_team = scope == OwnerScope::team ? world.team_of(player) : TeamId::none;
    piece.storage = scope == OwnerScope::world || piece.storage_team != TeamId::none ? PlayerId::none : player;
    put_in_groups(piece, {});
    piece.swing = 0;
    return piece;
}

Result<Piece> put_within_bounds(const World& world, Piece piece, const Placement& placement) {
    if (will_be_free(world, piece)) {
        return put_freely(world, std::move(piece), placement);
    }
    if (placement.spot) {
        return needs_cell();
    }
    if (placement.turns < 0 || placement.turns > 3) {
        return invalid("Turns must be from 0 to 3");
    }
    const CellRange& bounds = world.lattice().bounds;
    if (!bounds.contains(placement.cell)) {
        return past_grid();
    }
    piece = put_down(world, std::move(piece), placement);
    if (!bounds.contains(cells_of(piece.form, piece.placement))) {
        return past_grid();
    }
    return is_within_limits(pose_of(piece, world.lattice()).origin) ? Result<Piece>(std::move(piece))
                                                                    : past_coordinate_limit();
}

Result<Piece> ground_within_bounds(const World& world, Piece piece) {
    Placement placement = present_placement(world, piece);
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
    const Result<Placement> placement = placement_after(request.world, *before, command);
    Result<Piece> after = placement ? put_within_bounds(request.world, *before, *placement) : placement.refusal();
    if (!after) {
        return after.refusal();
    }
    after->variant = command.variant.value_or(before->variant);
    return Plan{.edits = {{before->storage ? Action::retrieve : Action::move, command.id, *before, std::move(*after)}}};
}

Result<Plan> plan(const Request& request, const StorePieces& command) {
    return plan_edits(request.world, command.ids, Action::store, [&](Object object) -> Result<Object> {
        auto* piece = std::get_if<Piece>(&object);
        if (piece == nullptr) {
            return invalid("Only a piece can be stored");
        }
        return Object(put_in_storage(request.game, request.world, request.actor.player(), std::move(*piece)));
    });
}

Result<Plan> plan(const Request& request, const GrantPiece& command) {
    Result<Piece> piece = new_piece(request, command.name, command.variant);
    if (!piece) {
        return piece.refusal();
    }
    Piece stored = put_in_storage(request.game, request.world, request.actor.player(), std::move(*piece));
    return Plan{.edits = {{Action::grant, request.first_id, std::nullopt, std::move(stored)}},
                .created = {request.first_id, 1}};
}

}  // namespace trowel
