#include "steps.hpp"

#include "scenes/brute_force.hpp"
#include "scenes/scenes.hpp"

namespace trowel::bench {
namespace {

constexpr int step_count = 500;
constexpr int rounds = 5;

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

}  // namespace

DragScene castle_in_town() {
    return {scenes::town(100'000), scenes::castle(64)};
}

DragFigures time_dragging(const DragScene& scene) {
    World world;
    scenes::place(world, scene.surroundings);
    const std::vector<ObjectId> ids = scenes::place(world, scene.selection);
    const Vec3 grabbed_point = scene.selection.front().position;
    Samples grabs;
    for (int round = 0; round < grab_count; ++round) {
        grabs.time([&] { return grab(world, ids, grabbed_point); });
    }

    Dragger dragger = grab(world, ids, grabbed_point);
    const std::vector<Ray> rays = scenes::rays_toward(scenes::built_up_part(scene.surroundings), step_count);
    std::vector<Vec3> offsets(rays.size());
    Samples steps;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t step = 0; step < rays.size(); ++step) {
            offsets[step] = steps.time([&] { return dragger.follow(rays[step]); });
        }
    }
    return {
        {grabs.median()}, {steps.median()}, {steps.percentile(0.99), count_wrong(scene, rays, offsets), step_count}};
}

}  // namespace trowel::bench
