#include "jolt_world.hpp"
#include "report.hpp"
#include "scenes/scenes.hpp"

#include <trowel/tools/dragger.hpp>

// A drag step that leaves 16,384 turned bricks touching as many others.
namespace trowel::bench {
namespace {

/// Each step aims a little differently, and within half an increment of where the selection is. So it must stay there.
void measure_snug(Report& report, const std::string& name, const scenes::Snug& scene) {
    constexpr int snug_steps = 41;
    World world;
    scenes::place(world, scene.fixed);
    const Vec3 grabbed = scene.moving[scene.moving.size() / 2].position;
    std::optional<Dragger> dragger = Dragger::grab(world, scenes::place(world, scene.moving), grabbed);
    JoltWorld jolt(scene.fixed);
    jolt.grab(scene.moving);
    Samples ours;
    Samples jolts;
    int wrong = 0;
    for (int step = 0; step < snug_steps && dragger; ++step) {
        const Ray pointer{grabbed + Vec3{0.001 * step, 100, 0}, -up};
        wrong += glm::length(ours.time([&] { return dragger->follow(pointer); })) > touch_tolerance ? 1 : 0;
        jolts.time([&] { return jolt.sweep(up * 0.5, -up, 1); });
    }
    report.add({"Drag step, 16384 turned parts " + name + ", median",
                "ms",
                {ours.median() / 1000, wrong, snug_steps},
                "Jolt, the fall alone",
                {jolts.median() / 1000},
                0,
                1});
}

}  // namespace

void measure_snug_drags(Report& report) {
    measure_snug(report, "flush on a tiled slope", scenes::tiled_slope(128));
    measure_snug(report, "between as many", scenes::interleaved(32));
}

}  // namespace trowel::bench
