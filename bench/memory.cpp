#include "memory.hpp"

#include "jolt_world.hpp"
#include "report.hpp"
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

}  // namespace

void measure_memory(Report& report) {
    const std::vector<Solid> town = scenes::town(million);
    const std::vector<Piece> estate = scenes::estate(million);
    const Figure jolt = bytes_each([&] { return JoltWorld(town); });
    const auto add = [&](const char* what, double most, auto make) {
        report.add({what, "bytes", bytes_each(make), "Jolt", jolt, 0, most});
    };
    add("Memory a part, a million loaded", 160, [&] { return scenes::load(town); });
    add("Memory a part, a million placed singly", 160, [&] { return place_singly(town); });
    add("Memory a piece, a million loaded", 128, [&] { return load_pieces(estate); });
    add("Memory a piece, a million placed singly", 128, [&] { return place_singly(estate); });
    const std::vector<Piece> floors = floors_in_rows();
    add("Memory a piece, a million floors laid in rows", 128, [&] { return place_singly(floors); });
}

}  // namespace trowel::bench
