#include "dragging/steps.hpp"
#include "jolt_world.hpp"
#include "real_builds.hpp"
#include "report.hpp"
#include "script.hpp"

namespace trowel::bench {
namespace {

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

DragFigures report_dragging(Report& report, const std::string& name, const DragScene& scene) {
    const DragFigures figures = time_dragging(scene);
    report.add({.what = "Drag step, " + name + ", median", .unit = "µs", .ours = figures.median_step});
    report.add({.what = "Drag step, " + name + ", p99", .unit = "µs", .ours = figures.p99_step, .most = 250});
    report.add({"Grab, " + name + ", median", "µs", figures.grab, "Jolt's compound", {time_jolt_grab(scene)}, 0, 3000});
    return figures;
}

}  // namespace

void measure_drags(Report& report) {
    const DragFigures native = report_dragging(report, "16384 parts in the town", castle_in_town());
    Script wasm({TROWEL_WASM_BENCH});
    report.add(
        {"Drag step, 16384 parts in WebAssembly, p99", "µs", wasm.figure("step"), "native", native.p99_step, 0, 2000});
    wasm.finish();

    const DragScene real{read_build("happy-home.rbxl"), read_build("eagles-castle.rbxl")};
    if (real.surroundings.empty() || real.selection.empty()) {
        Report::skip("Drag step, real castle over a home", no_real_builds);
    } else {
        report_dragging(report, "real castle over a home", real);
    }
}

}  // namespace trowel::bench
