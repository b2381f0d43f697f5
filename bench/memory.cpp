#include "jolt_world.hpp"
#include "report.hpp"
#include "scenes/scenes.hpp"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

// Resident memory for a town of a million parts, with every index.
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

}  // namespace

void measure_memory(Report& report) {
    const std::vector<Solid> town = scenes::town(1'000'000);
    const Figure jolt = bytes_each(town, [](std::span<const Solid> solids) { return JoltWorld(solids); });
    report.add({"Memory a part, a million loaded", "bytes", bytes_each(town, load), "Jolt", jolt, 0, 160});
    report.add(
        {"Memory a part, a million placed singly", "bytes", bytes_each(town, place_singly), "Jolt", jolt, 0, 160});
}

}  // namespace trowel::bench
