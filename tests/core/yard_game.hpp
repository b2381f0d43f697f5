#pragma once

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
    return game;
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
