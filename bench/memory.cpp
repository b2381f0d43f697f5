#include "jolt_world.hpp"
#include "report.hpp"
#include "scenes/scenes.hpp"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

// Resident memory for a town of a million parts, and for a million pieces, with every index.
namespace trowel::bench {
namespace {

double resident_bytes() {
    malloc_trim(0);
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

template <class Make>
Figure bytes_each(std::span<const Solid> solids, Make make) {
    const double before = resident_bytes();
    const auto held = make(solids);
    return {(resident_bytes() - before) / static_cast<double>(solids.size())};
}

World load(std::span<const Solid> solids) {
    WorldLoader loader;
    std::uint64_t id = 0;
    for (const Solid& solid : solids) {
        loader.add(ObjectId{++id}, {.solid = solid});
    }
    return std::move(loader).finish(ObjectId{id});
}

World place_singly(std::span<const Solid> solids) {
    World world;
    for (const Solid& solid : solids) {
        scenes::place(world, {&solid, 1});
    }
    return world;
}

/// Storeys of 100 by 100 cells, with a floor and a wall in each cell.
World load_pieces(std::span<const Solid> as_many) {
    WorldLoader loader;
    std::uint64_t id = 0;
    CellRange{{0, 0, 0}, {99, as_many.size() / 20'000 - 1, 99}}.for_each([&](const Cell& cell) {
        loader.add(ObjectId{++id}, Piece{.name = "floor", .form = {SlotKind::floor}, .placement = {cell}});
        loader.add(ObjectId{++id}, Piece{.name = "wall", .form = {SlotKind::wall}, .placement = {cell}});
    });
    World world = std::move(loader).finish(ObjectId{id});
    world.set_up(
        {{.palette = {{.name = "floor", .form = {SlotKind::floor}}, {.name = "wall", .form = {SlotKind::wall}}}}});
    return world;
}

}  // namespace

void measure_memory(Report& report) {
    const std::vector<Solid> town = scenes::town(1'000'000);
    const Figure jolt = bytes_each(town, [](std::span<const Solid> solids) { return JoltWorld(solids); });
    report.add({"Memory a part, a million loaded", "bytes", bytes_each(town, load), "Jolt", jolt, 0, 160});
    report.add(
        {"Memory a part, a million placed singly", "bytes", bytes_each(town, place_singly), "Jolt", jolt, 0, 160});
    report.add({"Memory a piece, a million loaded", "bytes", bytes_each(town, load_pieces), "Jolt", jolt, 0, 128});
}

}  // namespace trowel::bench
