#pragma once

#include "yard.hpp"

#include <trowel/rules/free_pieces.hpp>
#include <trowel/rules/history.hpp>
#include <trowel/tools/queries.hpp>

#include <numbers>

namespace trowel::test {

inline PieceKind free_kind(const std::string& name, const Vec3& size) {
    return {.name = name, .form = {SlotKind::free}, .collider = {block(up * (size.y / 2), size)}};
}

inline PieceKind triangle_kind() {
    const double apothem = std::numbers::sqrt3 / 2;
    PieceKind kind{.name = "triangle", .form = {SlotKind::free}};
    for (const double side : {-1, 1}) {
        kind.collider.push_back({Shape::wedge,
                                 {0.75 * side, 0.5, -apothem / 2},
                                 {1, 1.5, 3 * apothem},
                                 Rotation::about({0, 0, 1}, -90 * side)});
    }
    for (const double degrees : {0, 120, 240}) {
        const Vec3 facing = Rotation::about(up, degrees).matrix()[2];
        kind.sockets.push_back({"edge", facing * apothem + up, facing});
    }
    return kind;
}

/// The village, with free pieces of each sort.
inline Game cottage() {
    Game game = village();
    PieceKind desk = free_kind("desk", {2, 1, 1});
    desk.tags = {"desk"};
    desk.snap = 0.25;
    PieceKind candle = free_kind("candle", {0.1, 0.3, 0.1});
    candle.needs = {"desk"};
    PieceKind torch = free_kind("torch", {0.2, 0.6, 0.3});
    torch.rests_on = {RestFace::wall};
    PieceKind lamp = free_kind("lamp", {0.4, 0.4, 0.4});
    lamp.rests_on = {RestFace::ceiling};
    PieceKind square = free_kind("square", {3, 1, 3});
    for (int turns = 0; turns < 4; ++turns) {
        const Vec3 facing = turned(east, turns);
        square.sockets.push_back({"edge", facing * 1.5 + up, facing});
    }
    PieceKind fence = free_kind("fence", {2, 1, 0.2});
    fence.overlap = 0.1;
    PieceKind gate = free_kind("gate", {0.1, 1, 1});
    gate.hinge = Hinge{{0, 0, -0.45}};
    PieceKind barrel{.name = "barrel",
                     .form = {SlotKind::free},
                     .collider = {{Shape::cylinder, {0, 0.4, 0}, {0.8, 0.6, 0.6}, Rotation::about({0, 0, 1}, 90)}}};
    game.grid.palette.insert(game.grid.palette.end(),
                             {desk, candle, torch, lamp, square, triangle_kind(), fence, gate, barrel,
                              free_kind("crate", Vec3{0.5}), free_kind("flag", Vec3{0.2})});
    game.economy.costs["desk"] = {{"timber", 4}};
    game.economy.costs["candle"] = {{"timber", 2}};
    game.economy.claims["flag"] = 4;
    return game;
}

inline Command free_piece(const std::string& name, const Vec3& position, double degrees = 0) {
    return PlacePieces{name, {{.spot = Spot{position, Rotation::about(up, degrees)}}}};
}

/// A world that is judged by the cottage's rules.
class Cottage : public Yard {
protected:
    Cottage() {
        rules.game = cottage();
        set_up();
    }

    /// To change, before a call of `set_up`.
    PieceKind& kind(const std::string& name) {
        return *std::ranges::find(rules.game.grid.palette, name, &PieceKind::name);
    }

    [[nodiscard]] Spot spot_of(ObjectId id) const { return world.piece(id).value().placement.spot.value(); }

    [[nodiscard]] Spot aim(const std::string& name, const Ray& ray, const FreeAimOptions& wanted = {}) const {
        return (*query::aim_free_piece(rules.game, world, ray, name, wanted)).value();
    }

    ObjectId make_aimed(const std::string& name, const Ray& ray, const FreeAimOptions& wanted = {}) {
        return make(PlacePieces{name, {{.spot = aim(name, ray, wanted)}}});
    }

    /// As `run`, with the player's history.
    std::string_view play(const Actor& actor, const Command& command) {
        const Result<Outcome> outcome = histories[actor.player()].execute(rules, world, actor.player(), command);
        created = outcome ? outcome->created.first : ObjectId::none;
        detail = outcome ? "" : outcome.refusal().detail;
        return outcome ? "ok" : name_of(outcome.refusal().reason);
    }

    ObjectId put(const Actor& actor, const Command& command) {
        EXPECT_EQ(play(actor, command), "ok") << detail;
        return created;
    }

    std::map<PlayerId, History> histories;
    Actor ann = join("ann");
    Actor bo = join("bo");
};

}  // namespace trowel::test
