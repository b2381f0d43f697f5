#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>

namespace trowel::test {

/// A small game with a piece of each sort.
inline Game yard() {
    Game game;
    game.grid.lattice.bounds = {{-500, -2, -500}, {499, 31, 499}};
    game.grid.palette = {
        {.name = "floor", .form = {SlotKind::floor}},
        {.name = "roof", .form = {SlotKind::floor}, .variants = {{"red", Color::from_rgb(0xFF0000)}, {"slate", {}}}},
        {.name = "wall", .form = {SlotKind::wall}},
        {.name = "long_wall", .form = {SlotKind::wall, {1, 1, 2}}},
        {.name = "chest", .traits = {{"health", 100}}},
        {.name = "bench", .form = {.size = {3, 1, 1}}},
        {.name = "table", .form = {.size = {2, 1, 2}}},
        {.name = "post",
         .form = {.size = {1, 2, 1}},
         .grounded = true,
         .collider = {{Shape::block, {0, 2, 0}, {0.2, 4, 0.2}}}},
        {.name = "wardrobe", .form = {.size = {1, 2, 1}}},
        {.name = "lantern"},
    };
    game.economy = {.start = {{"timber", 100}},
                    .costs = {{"floor", {{"timber", 2}}},
                              {"roof", {{"timber", 3}}},
                              {"wall", {{"timber", 2}}},
                              {"bench", {{"timber", 5}}},
                              {"chest", {{"timber", 1}}}},
                    .refund = 0.5,
                    .claims = {{"lantern", 8}}};
    game.rules.attachments = {"sign"};
    return game;
}

/// The yard, with a doorway, a door in a frame, and a hedge that paths go through.
inline Game village() {
    Game game = yard();
    const std::vector<Solid> frame{{Shape::block, {0, 1, -0.75}, {0.2, 2, 0.5}},
                                   {Shape::block, {0, 1, 0.75}, {0.2, 2, 0.5}},
                                   {Shape::block, {0, 1.925, 0}, {0.2, 0.15, 2}}};
    PieceKind door{.name = "door", .form = {SlotKind::wall}, .hinge = Hinge{{0, 0, -0.46}, 3}};
    door.collider = {frame.at(0), frame.at(1), frame.at(2), {Shape::block, {0, 1.025, 0}, {0.08, 1.65, 1}}};
    game.grid.palette.push_back({.name = "doorway", .form = {SlotKind::wall}, .collider = frame});
    game.grid.palette.push_back(std::move(door));
    game.grid.palette.push_back({.name = "hedge", .form = {SlotKind::wall}, .blocks_paths = false});
    return game;
}

/// Floored and roofed, from 0 to 4 along x and z. Its way in is at x = 0, z = 1, and is the last piece.
inline std::vector<Command> cabin(const std::string& entrance) {
    return {PlacePieces{"floor", {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 0, 1}}, {{1, 0, 1}}}},
            PlacePieces{"roof", {{{0, 1, 0}}, {{1, 1, 0}}, {{0, 1, 1}}, {{1, 1, 1}}}},
            PlacePieces{"wall",
                        {{{0, 0, 1}, 0},
                         {{0, 0, 1}, 1},
                         {{1, 0, 1}, 1},
                         {{1, 0, 1}, 2},
                         {{1, 0, 0}, 2},
                         {{1, 0, 0}, 3},
                         {{0, 0, 0}, 3}}},
            PlacePieces{entrance, {{{0, 0, 0}, 0}}}};
}

/// Level up to x = 0, then rising at 1 in 4 until x = 8, and at 1 in 1 until x = 16. Round (-8, 8) is a hole.
inline Heights hillside() {
    Heights heights{.spacing = 4, .columns = 9};
    for (int row = 0; row < 9; ++row) {
        heights.values.insert(heights.values.end(), {0, 0, row == 6 ? NAN : 0, 0, 0, 1, 2, 6, 10});
    }
    return heights;
}

}  // namespace trowel::test
