#pragma once

#include <trowel/rules/game.hpp>

namespace trowel::test {

/// A game with support, health and upgrades, on cells of 2.
inline Game keep() {
    const SupportMaterial wood{100, 10, 25};
    const auto of_wood = [&](const char* name, SlotKind slot, std::vector<Solid> collider = {}) {
        return PieceKind{
            .name = name, .form = {slot}, .collider = std::move(collider), .support = wood, .max_health = 100};
    };
    PieceKind block = of_wood("block", SlotKind::inside);
    block.upgrades_to = {"stone"};
    PieceKind thatch = of_wood("thatch", SlotKind::inside);
    thatch.decay_hours = 1;
    thatch.upgrades_to = {"stone", "block"};
    PieceKind stone{
        .name = "stone", .support = SupportMaterial{200, 10, 100}, .max_health = 400, .upgrades_to = {"block"}};
    PieceKind door = of_wood("door", SlotKind::wall);
    door.hinge = Hinge{{0, 0, -0.9}};
    PieceKind post =
        of_wood("post", SlotKind::free, {{Shape::cylinder, up, {2, 0.5, 0.5}, Rotation::about({0, 0, 1}, 90)}});
    PieceKind beam = of_wood("beam", SlotKind::free, {{Shape::block, up * 0.2, {5, 0.4, 0.4}}});
    beam.support = SupportMaterial{120, 30, 5};
    Game game;
    game.grid.palette = {
        block,
        thatch,
        stone,
        door,
        post,
        beam,
        of_wood("floor", SlotKind::floor),
        of_wood("wall", SlotKind::wall),
        of_wood("ramp", SlotKind::inside, {{Shape::wedge, up, Vec3{2}}}),
        {.name = "flag"},
        {.name = "crate", .form = {SlotKind::free}, .collider = {{Shape::block, up * 0.25, Vec3{0.5}}}}};
    game.economy.start = {{"timber", 1000}};
    game.economy.refund = 0.5;
    game.economy.costs = {{"block", {{"timber", 10}}}, {"thatch", {{"timber", 40}}}, {"stone", {{"timber", 30}}}};
    game.economy.claims["flag"] = 6;
    return game;
}

}  // namespace trowel::test
