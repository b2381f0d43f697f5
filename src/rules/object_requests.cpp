#include "rules/request.hpp"

#include <trowel/rules/footing.hpp>

namespace trowel {
namespace {

using After = Result<std::optional<Object>>;

/// A turn about a pivot, and then a shift.
struct Motion {
    Rotation rotation{};
    Vec3 pivot{0};
    Vec3 offset{0};
    Mat3 matrix = rotation.matrix();

    [[nodiscard]] Vec3 apply(const Vec3& point) const {
        return rotation == Rotation() ? point + offset : pivot + matrix * (point - pivot) + offset;
    }

    /// Nothing unless it is a whole number of quarter turns about the vertical.
    [[nodiscard]] std::optional<int> quarter_turns() const {
        for (int turns = 0; turns < 4 && matrix[1] == up; ++turns) {
            if (matrix[0] == turned(Vec3{1, 0, 0}, turns)) {
                return turns;
            }
        }
        return std::nullopt;
    }
};

After moved_part(Part part, const Motion& motion) {
    part.solid.position = motion.apply(part.solid.position);
    if (motion.rotation != Rotation()) {
        part.solid.rotation = motion.rotation * part.solid.rotation;
    }
    return is_within_limits(to_grain(part.solid.position)) ? After(std::move(part)) : past_coordinate_limit();
}

After moved_piece(const World& world, const Piece& piece, const Motion& motion) {
    const std::optional<int> added_turns = motion.quarter_turns();
    if (!added_turns) {
        return invalid("Pieces turn by quarter turns, about the vertical");
    }
    const Lattice& lattice = world.lattice();
    const int turns = (piece.placement.turns + *added_turns) % 4;
    const Vec3 origin = motion.apply(lattice.point_at(origin_in_cells(piece.form, piece.placement)));
    if (!is_within_limits(origin)) {
        return past_coordinate_limit();
    }
    const Vec3 cell = lattice.in_cells(origin) - origin_in_cells(piece.form, {Cell{0}, turns});
    if (glm::distance(cell, glm::round(cell)) > 1e-6) {
        return invalid("Pieces move by whole cells");
    }
    Placement placement{Cell(glm::round(cell)), turns};
    if (is_grounded(world, piece)) {
        placement = at_ground_level(world, piece.form, placement);
    }
    Result<Piece> placed = put_within_bounds(world, piece, placement);
    return placed ? After(std::move(*placed)) : placed.refusal();
}

Result<Plan> plan_motion(const World& world, const std::vector<ObjectId>& ids, const Motion& motion) {
    return plan_edits(world, ids, Action::move, [&](const Object& object) {
        const auto* part = std::get_if<Part>(&object);
        return part != nullptr ? moved_part(*part, motion) : moved_piece(world, std::get<Piece>(object), motion);
    });
}

}  // namespace

Result<Plan> plan(const Request& request, const PlaceParts& command) {
    if (const auto refusal = check_count(command.parts.size())) {
        return *refusal;
    }
    if (!request.game.parts.allowed) {
        return Refusal(Reason::not_allowed, "This game has pieces, and no parts");
    }
    Plan planned{.created = {request.first_id, static_cast<std::uint32_t>(command.parts.size())}};
    planned.edits.reserve(command.parts.size());
    for (Part part : command.parts) {
        if (const auto flaw = find_flaw(part)) {
            return invalid(*flaw);
        }
        if (!is_within_limits(part.solid.position)) {
            return past_coordinate_limit();
        }
        part.placed_by = request.actor.player();
        planned.edits.push_back({Action::place, planned.created[planned.edits.size()], std::nullopt, std::move(part)});
    }
    return planned;
}

Result<Plan> plan(const Request& request, const Translate& command) {
    if (!is_finite(command.offset)) {
        return invalid("An offset must be finite");
    }
    return plan_motion(request.world, command.ids, {.offset = to_grain(command.offset)});
}

Result<Plan> plan(const Request& request, const Turn& command) {
    const auto axis = direction_of(command.axis);
    if (!axis) {
        return invalid("An axis must be finite and not zero");
    }
    if (!std::isfinite(command.degrees) || !is_finite(command.pivot)) {
        return invalid("A turn's degrees and pivot must be finite");
    }
    if (!is_within_limits(command.pivot)) {
        return past_coordinate_limit();
    }
    return plan_motion(request.world, command.ids, {Rotation::about(*axis, command.degrees), to_grain(command.pivot)});
}

Result<Plan> plan(const Request& request, const Demolish& command) {
    // The game may clear out a storage. A player could use that to get round the rules of where a piece stood.
    if (const auto piece = command.ids.size() == 1 ? request.world.piece(command.ids[0]) : std::nullopt;
        piece && piece->storage && request.actor.is_game()) {
        return Plan{.edits = {{Action::demolish, command.ids[0], *piece}}};
    }
    return plan_edits(request.world, command.ids, Action::demolish,
                      [](const Object& /*object*/) { return After(std::nullopt); });
}

}  // namespace trowel
