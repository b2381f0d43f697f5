#include "memory.hpp"

#include "jolt_world.hpp"
#include "report.hpp"
#include "scenes/random.hpp"
#include "scenes/scenes.hpp"

#include <trowel/world/transaction.hpp>

// Resident memory for a town of a million parts, and for a million pieces, with every index.
namespace trowel::bench {
namespace {

constexpr std::size_t million = 1'000'000;

template <class Make>
Figure bytes_each(Make make) {
    return {bytes_held_by(make) / million};
}

World place_singly(std::span<const Solid> solids) {
    World world;
    for (const Solid& solid : solids) {
        scenes::place(world, {&solid, 1});
    }
    return world;
}

World place_singly(std::span<const Piece> pieces) {
    World world;
    world.set_up(scenes::grid_game().setting());
    for (const Piece& piece : pieces) {
        commit(world, {.pieces = {{world.next_id(), piece}}});
    }
    return world;
}

World load_pieces(std::span<const Piece> pieces) {
    World world = scenes::load({}, pieces);
    world.set_up(scenes::grid_game().setting());
    return world;
}

std::vector<Piece> floors_in_rows() {
    std::vector<Piece> floors;
    CellRange{Cell{0}, {999, 0, 999}}.for_each(
        [&](const Cell& cell) { floors.push_back({.name = "floor", .form = {SlotKind::floor}, .placement = {cell}}); });
    return floors;
}

/// A floor and four walls each, five cells apart.
std::vector<Piece> huts() {
    std::vector<Piece> pieces;
    CellRange{Cell{0}, {499, 0, 399}}.for_each([&](const Cell& cell) {
        pieces.push_back({.name = "floor", .form = {SlotKind::floor}, .placement = {cell * 5}});
        for (int turns = 0; turns < 4; ++turns) {
            pieces.push_back({.name = "wall", .form = {SlotKind::wall}, .placement = {cell * 5, turns}});
        }
    });
    return pieces;
}

template <class Value>
std::vector<Value> shuffled(std::vector<Value> values) {
    scenes::Random random(9);
    for (std::size_t count = values.size(); count > 1; --count) {
        std::swap(values[count - 1], values[random.index(count)]);
    }
    return values;
}

}  // namespace

void measure_memory(Report& report) {
    const std::vector<Solid> town = scenes::town(million);
    const std::vector<Piece> estate = scenes::estate(million);
    const Figure jolt = bytes_each([&] { return JoltWorld(town); });
    const auto add = [&](const char* what, double most, auto make) {
        report.add({what, "bytes", bytes_each(make), "Jolt", jolt, 0, most});
    };
    const auto add_placed = [&](const char* what, double most, const auto& objects) {
        add(what, most, [&] { return place_singly(objects); });
    };
    add("Memory a part, a million loaded", 130, [&] { return scenes::load(town); });
    add_placed("Memory a part, a million placed singly", 130, town);
    add_placed("The same, in a random order", 130, shuffled(town));
    add("Memory a piece, a million loaded", 100, [&] { return load_pieces(estate); });
    add_placed("Memory a piece, a million placed singly in an estate", 100, estate);
    add_placed("The same, in a random order", 100, shuffled(estate));
    add_placed("The same, in huts", 100, huts());
    add_placed("The same, in huts in a random order", 100, shuffled(huts()));
    add_placed("The same, as floors in rows", 100, floors_in_rows());
}

}  // namespace trowel::bench
