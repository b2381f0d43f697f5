#include "rules/footing.hpp"

#include "world/quantization.hpp"

#include <trowel/world/ground.hpp>

namespace trowel {
namespace {

struct Survey {
    double highest = -unlimited;
    double least_upright = 1;  ///< The least upward part of any normal.
    bool has_gap = false;
};

Survey survey_under(const World& world, const Piece& piece) {
    Survey survey;
    CellRange base = cells_of(piece.form, piece.placement);
    base.high.y = base.low.y;
    base.for_each([&](const Cell& cell) {
        const Vec3 middle = origin_in_cells({piece.form.slot}, {cell, piece.placement.turns});
        if (const std::optional<Hit> hit = ground_under(world.ground(), world.lattice().point_at(middle))) {
            survey.highest = std::max(survey.highest, hit->point.y);
            survey.least_upright = std::min(survey.least_upright, hit->normal.y);
        } else {
            survey.has_gap = true;
        }
    });
    return survey;
}

/// The upward part of the normal of a slope. A rotation gives the same bits on every platform, and `std::cos` may not.
double upright_at(double degrees) {
    return Rotation::about({1, 0, 0}, degrees).matrix()[1].y;
}

std::optional<double> ground_height_under(const World& world, const Form& form, const Placement& placement) {
    const auto hit = ground_under(world.ground(), world.lattice().point_at(origin_in_cells(form, placement)));
    return hit ? std::optional(quantize(hit->point.y)) : std::nullopt;
}

}  // namespace

bool is_grounded(const World& world, const Piece& piece) {
    const PieceKind* kind = world.grid().kind_named(piece.name);
    return kind != nullptr && kind->grounded && kind->form.slot != SlotKind::free;
}

Placement at_ground_level(const World& world, const Form& form, Placement placement) {
    if (const std::optional<double> ground = ground_height_under(world, form, placement)) {
        placement.cell.y = world.lattice().cell_at({0, *ground, 0}).y;
    }
    return placement;
}

Piece put_down(const World& world, Piece piece, const Placement& placement) {
    if (const PieceKind* kind = world.grid().kind_named(piece.name)) {
        piece.form = kind->form;
    }
    piece.placement = piece.is_free() ? Placement{.spot = placement.spot.value_or(Spot())}
                                      : Placement{placement.cell, placement.turns};
    piece.storage.reset();
    piece.storage_team = TeamId::none;
    piece.lift = 0;
    if (const auto ground =
            is_grounded(world, piece) ? ground_height_under(world, piece.form, placement) : std::nullopt) {
        piece.placement.cell.y = std::max(placement.cell.y, world.lattice().cell_at({0, *ground, 0}).y);
        const double lift = quantize(*ground - pose_of(piece, world.lattice()).origin.y);
        piece.lift = lift > 0 && lift < world.lattice().level_height ? lift : 0;
    }
    return piece;
}

bool is_too_steep(const Game& game, double upright) {
    return upright < upright_at(game.ground.max_slope) - 1e-7;
}

bool is_buried(const Game& game, const World& world, const Piece& piece) {
    const double depth = survey_under(world, piece).highest - pose_of(piece, world.lattice()).origin.y;
    return depth > game.ground.max_burial * space_of(piece.form, world.lattice()).size.y + touch_tolerance;
}

std::optional<Refusal> check_ground(const Game& game, const World& world, const Piece& piece) {
    if (is_buried(game, world, piece)) {
        return Refusal(Reason::blocked, "The ground would bury it");
    }
    if (!is_grounded(world, piece)) {
        return std::nullopt;
    }
    const Survey survey = survey_under(world, piece);
    const double base = pose_of(piece, world.lattice()).origin.y;
    const std::optional<double> ground = ground_height_under(world, piece.form, piece.placement);
    if (survey.has_gap || !ground || std::abs(*ground - base) > touch_tolerance) {
        const bool is_at_sea = game.ground.sea_level && ground.value_or(-unlimited) < *game.ground.sea_level;
        return Refusal(Reason::blocked, is_at_sea ? "It must stand on dry land" : "It must stand on the ground");
    }
    if (is_too_steep(game, survey.least_upright)) {
        return Refusal(Reason::blocked, "The ground is too steep");
    }
    return std::nullopt;
}

}  // namespace trowel
