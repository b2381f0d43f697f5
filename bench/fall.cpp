#include "physics/bodies.hpp"
#include "report.hpp"
#include "scenes/random.hpp"
#include "scenes/scenes.hpp"

#include <trowel/net/room.hpp>

namespace trowel::bench {
namespace {

constexpr int timed_ticks = 5 * ticks_per_second;
constexpr int longest_fall_ticks = 120 * ticks_per_second;

/// As the program has on two cores.
constexpr unsigned helper_threads = 1;
constexpr std::size_t part_count = 1000;
/// Between the parts, across the map. In a heap they land on each other, and each touches several more.
constexpr double scattered = 20;
constexpr double heaped = 5;

/// Ten layers of ten by ten, of every shape, turned at random.
std::vector<Part> rain(double spacing) {
    scenes::Random random(1);
    std::vector<Part> parts;
    CellRange{Cell{0}, Cell{9}}.for_each([&](const Cell& cell) {
        const Vec3 position =
            (Vec3(cell) + random.vector(-0.1, 0.1) + Vec3{-4.5, 5, -4.5}) * Vec3{spacing, 5, spacing} +
            random.vector(-1, 1) * Vec3{spacing - 5, 0, spacing - 5} / 2.0;
        parts.push_back({.solid = {random.shape(), position, random.vector(1, 2.4), random.rotation()},
                         .material = Material::wood,
                         .anchored = false});
    });
    return parts;
}

template <class Tick>
Samples time_ticks(Tick tick) {
    Samples samples;
    for (int count = 0; count < timed_ticks; ++count) {
        const auto start = std::chrono::steady_clock::now();
        tick();
        samples.add(std::chrono::steady_clock::now() - start);
    }
    return samples;
}

/// With the same settings, holding the whole town from the start, and with nothing to save or to show.
Samples time_bare_jolt(std::span<const Solid> town, double spacing) {
    jolt::start();
    JobPool jobs(helper_threads);
    Bodies bodies(Game(), Vec3{0});
    for (const Solid& solid : town) {
        bodies.add(solid, Material::smooth_plastic);
    }
    for (const Part& part : rain(spacing)) {
        const Bodies::Id id = bodies.add(part.solid, part.material, ObjectId{1});
        bodies.set_free(id, true);
        bodies.wake(id);
    }
    bodies.admit_newcomers();
    return time_ticks([&] { bodies.step(jobs, 0); });
}

struct Downpour {
    Samples idle;
    Samples falling;
    std::size_t most_bodies = 0;
    int lost = 0;  ///< Parts that never came to rest, or did so under the ground.
};

Downpour time_room(std::span<const Solid> town, double spacing) {
    World world;
    scenes::place(world, town);
    const auto physics = std::make_shared<Physics>(Game(), helper_threads);
    Room room(std::move(world), {.activities = {physics}});
    Downpour result{time_ticks([&] { room.step(1); }), {}};
    room.submit(Actor::game(), PlaceParts{rain(spacing)}, {});
    result.falling = time_ticks([&] {
        room.step(1);
        result.most_bodies = std::max(result.most_bodies, physics->load().bodies);
    });
    room.step(longest_fall_ticks);
    const auto is_above_ground = [&](ObjectId id) { return room.world().bounds(id).low.y > -0.05; };
    const auto rested = std::ranges::count_if(room.world().loose_part_ids(), is_above_ground);
    result.lost = static_cast<int>(part_count + physics->load().awake) - static_cast<int>(rested);
    return result;
}

void compare(Report& report, const std::string& how, std::span<const Solid> town, double spacing) {
    const Downpour ours = time_room(town, spacing);
    const Samples theirs = time_bare_jolt(town, spacing);
    const std::string what = "Tick, 1000 parts falling " + how;
    const std::string peer = "Jolt alone, holding the town";
    const Figure slowest{ours.falling.percentile(0.99) / 1000, ours.lost, part_count};
    report.add({what + ", median", "ms", {ours.falling.median() / 1000}, peer, {theirs.median() / 1000}, 0, 8});
    report.add({what + ", p99", "ms", slowest, peer, {theirs.percentile(0.99) / 1000}, 0, 8});
    report.add({"Most bodies in Jolt meanwhile",
                "",
                {static_cast<double>(ours.most_bodies)},
                peer,
                {static_cast<double>(town.size() + part_count)}});
}

}  // namespace

void measure_falls(Report& report) {
    const std::vector<Solid> town = scenes::town(100'000);
    compare(report, "on the town", town, scattered);
    compare(report, "in one heap", town, heaped);
    const Downpour city = time_room(scenes::town(1'000'000 - part_count), scattered);
    const Figure median{city.falling.median() / 1000, city.lost, part_count};
    report.add({"Tick, 1000 falling on a town of a million, median", "ms", median, {}, {}, 0, 8});
    report.add({"Tick of that town with none loose, median", "µs", {city.idle.median()}});
}

}  // namespace trowel::bench
