#include "jolt_world.hpp"
#include "report.hpp"
#include "scenes/brute_force.hpp"
#include "scenes/random.hpp"
#include "scenes/scenes.hpp"

#include <trowel/formats/roblox.hpp>
#include <trowel/tools/dragger.hpp>

#include <algorithm>

// A whole drag step: aim, then rise or fall, with the selection still in the world.
namespace trowel::bench {
namespace {

constexpr int step_count = 500;
constexpr int rounds = 5;
constexpr int grab_count = 21;

struct DragScene {
    std::string name;
    std::vector<Solid> surroundings;
    std::vector<Solid> selection;
    Bounds aimed_at;
};

/// The pointer jumps about, from a viewer above and to one side, so it meets roofs, walls and ground.
std::vector<Ray> choose_rays(const Bounds& aimed_at) {
    scenes::Random random(4);
    std::vector<Ray> rays;
    for (int step = 0; step < step_count; ++step) {
        const Vec3 target = aimed_at.low + aimed_at.size() * random.vector(0, 1);
        const Vec3 direction = glm::normalize(random.vector(-1, 1) * Vec3{1, 0.4, 1} - up * 0.8);
        rays.push_back({target - direction * 300.0, direction});
    }
    return rays;
}

Dragger grab(const World& world, const std::vector<ObjectId>& ids, const Vec3& point) {
    std::optional<Dragger> dragger = Dragger::grab(world, ids, point);
    if (!dragger) {
        throw std::logic_error("the selection is not in the world");
    }
    return std::move(*dragger);
}

/// The same dragger, in a world where all but the selection is scenery that answers by brute force.
int count_wrong(const DragScene& scene, std::span<const Ray> rays, std::span<const Vec3> offsets) {
    World world;
    world.add_scenery(std::make_shared<oracle::BruteForce>(scene.surroundings));
    Dragger dragger = grab(world, scenes::place(world, scene.selection), scene.selection.front().position);
    int wrong = 0;
    for (std::size_t step = 0; step < rays.size(); ++step) {
        wrong += glm::distance(dragger.follow(rays[step]), offsets[step]) > touch_tolerance ? 1 : 0;
    }
    return wrong;
}

double time_jolt_grab(const DragScene& scene) {
    JoltWorld jolt(std::span(scene.surroundings).first(1));
    Samples grabs;
    for (int round = 0; round < grab_count; ++round) {
        grabs.time([&] {
            jolt.grab(scene.selection);
            return true;
        });
    }
    return grabs.median();
}

void measure(Report& report, const DragScene& scene) {
    World world;
    scenes::place(world, scene.surroundings);
    const std::vector<ObjectId> ids = scenes::place(world, scene.selection);
    const Vec3 grabbed_point = scene.selection.front().position;
    Samples grabs;
    for (int round = 0; round < grab_count; ++round) {
        grabs.time([&] { return grab(world, ids, grabbed_point); });
    }

    Dragger dragger = grab(world, ids, grabbed_point);
    const std::vector<Ray> rays = choose_rays(scene.aimed_at);
    std::vector<Vec3> offsets(rays.size());
    Samples steps;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t step = 0; step < rays.size(); ++step) {
            offsets[step] = steps.time([&] { return dragger.follow(rays[step]); });
        }
    }
    const Figure p99{steps.percentile(0.99), count_wrong(scene, rays, offsets), step_count};
    report.add({.what = "Drag step, " + scene.name + ", median", .unit = "µs", .ours = {steps.median()}});
    report.add({.what = "Drag step, " + scene.name + ", p99", .unit = "µs", .ours = p99, .most = 250});
    report.add({.what = "Grab, " + scene.name + ", median",
                .unit = "µs",
                .ours = {grabs.median()},
                .peer = "Jolt's compound of boxes",
                .theirs = {time_jolt_grab(scene)},
                .most = 3000});
}

std::vector<Solid> read_build(const std::string& name) {
    const Result<Import> import = read_roblox(scenes::read_bytes(scenes::shared_folder() / "roblox/builds" / name));
    std::vector<Solid> solids;
    for (const Part& part : import ? import->parts : std::span<const Part>()) {
        solids.push_back(part.solid);
    }
    return solids;
}

/// Where nine tenths of the parts are, which leaves out a baseplate's empty reaches.
Bounds built_up_part(std::vector<Solid> solids) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(solids, {}, [&](const Solid& solid) { return solid.position[axis]; });
        bounds.low[axis] = solids[solids.size() / 20].position[axis];
        bounds.high[axis] = solids[solids.size() - solids.size() / 20].position[axis];
    }
    return bounds;
}

}  // namespace

void measure_drags(Report& report) {
    const std::vector<Solid> town = scenes::town(100'000);
    measure(report, {"16384 parts in the town", town, scenes::castle(64), built_up_part(town)});

    const std::vector<Solid> home = read_build("happy-home.rbxl");
    const std::vector<Solid> castle = read_build("eagles-castle.rbxl");
    if (home.empty() || castle.empty()) {
        Report::skip("Drag step, real castle over a home", "set TROWEL_SHARED to the real builds");
    } else {
        measure(report, {"real castle over a home", home, castle, built_up_part(home)});
    }
}

}  // namespace trowel::bench
