#include "report.hpp"
#include "saved_world.hpp"
#include "scenes/scenes.hpp"
#include "script.hpp"

#include <trowel/tools/drawing.hpp>

#include <fstream>

// The page in Chromium, holding a town of all six shapes. The scripts beside this file drive it.
namespace trowel::bench {
namespace {

struct PageRow {
    const char* name;
    const char* what;
    const char* unit;
    double most;
};

constexpr auto page_rows = std::to_array<PageRow>({
    {"load", "until it holds them all", "s", 0},
    {"orbit", "script time a frame, orbiting it all", "ms", 4},
    {"calls", "draw calls a frame, with all in view", "calls", 999},
    {"whole", "triangles, with all in view", "million", 3},
    {"near", "instances drawn at one house, for each in view", "times", 2},
    {"drag", "script time a frame, dragging a house", "ms", 4},
    {"upload", "uploaded for one edit", "KiB", 32},
    {"explorer", "script time to open the explorer", "ms", 0},
    {"search", "script time for a letter of a search", "ms", 0},
    {"night", "script time a frame, by 500 lights, with the explorer", "ms", 4},
    {"night_calls", "draw calls a frame, by 500 lights", "calls", 999},
});

constexpr auto million_rows = std::to_array<PageRow>({
    {"load", "until it holds them all", "s", 0},
    {"overview", "script time a frame, orbiting it all", "ms", 4},
    {"orbit", "the same, in the worst of six views", "ms", 4},
    {"fly", "script time a frame, flying across it", "ms", 4},
    {"calls", "draw calls a frame, at most", "calls", 999},
    {"triangles", "triangles in view, at most", "million", 3},
    {"with_shadows", "the same with those drawn for shadows", "million", 0},
});

std::string script_named(const char* name) {
    return std::string(TROWEL_BENCH_FOLDER "/") + name;
}

/// Without its baseplate, which a selection rectangle would pick up and drag.
std::vector<Solid> town_of_shapes(std::size_t object_count) {
    std::vector<Solid> town = scenes::in_every_shape(scenes::town(object_count + 1));
    town.erase(town.begin());
    return town;
}

/// Those of the instances in the middle of the town, as JSON.
void save_transforms(std::span<const Solid> town, const std::string& path) {
    Drawing drawing;
    for (const Solid& solid : town) {
        if (glm::length(solid.position) < 350) {
            drawing.add(Part{.solid = solid});
        }
    }
    std::ofstream file(path);
    char separator = '[';
    for (const auto& [look, instances] : drawing.instances) {
        for (const Instance& instance : instances) {
            for (const float number : instance.transform) {
                file << std::exchange(separator, ',') << number;
            }
        }
    }
    file << ']';
}

std::vector<Figure> figures_of_page(std::size_t object_count) {
    const std::vector<Solid> town = town_of_shapes(object_count);
    const SavedWorld saved(scenes::load(town));
    save_transforms(town, saved.path.string() + ".json");
    Script script({script_named("page.js"), saved.path, std::to_string(object_count)});
    std::vector<Figure> figures;
    figures.reserve(page_rows.size());
    for (const PageRow& row : page_rows) {
        figures.push_back(script.figure(row.name));
    }
    script.finish();
    return figures;
}

/// The seconds until the palette shows its pictures, and the browser's memory then.
std::array<Figure, 2> figures_of_kit(const std::filesystem::path& folder, int piece_count) {
    Script script({script_named("kit.js"), folder.string(), std::to_string(piece_count)});
    const std::array figures{script.figure("open"), script.figure("memory")};
    script.finish();
    return figures;
}

}  // namespace

void measure_kit(Report& report) {
    const std::filesystem::path folder = scenes::shared_folder() / "kits/dungeon";
    if (!std::filesystem::exists(folder)) {
        Report::skip("A page with a whole kit", "set TROWEL_SHARED to the folder that has kits/dungeon");
        return;
    }
    constexpr double least_ratio = 0.67;
    const auto [few_seconds, few_memory] = figures_of_kit(folder, 26);
    const auto [seconds, memory] = figures_of_kit(folder, 203);
    report.add({"Page with 203 models: until its palette is open", "s", seconds, "with 26", few_seconds, least_ratio});
    report.add({"Page with 203 models: the browser's memory", "MiB", memory, "with 26", few_memory, least_ratio});
}

void measure_page(Report& report) {
    const std::vector<Figure> large = figures_of_page(200'000);
    const std::vector<Figure> small = figures_of_page(2000);
    for (std::size_t index = 0; index < page_rows.size(); ++index) {
        const PageRow& row = page_rows[index];
        report.add(
            {std::string("Page of 200000: ") + row.what, row.unit, large[index], "of 2000", small[index], 0, row.most});
    }
}

void measure_page_of_million(Report& report) {
    const SavedWorld saved(scenes::load(town_of_shapes(1'000'000)));
    Script script({script_named("page-million.js"), saved.path});
    for (const PageRow& row : million_rows) {
        report.add({.what = std::string("Page of a million: ") + row.what,
                    .unit = row.unit,
                    .ours = script.figure(row.name),
                    .most = row.most});
    }
    script.finish();
}

void measure_castle_on_page(Report& report) {
    const std::filesystem::path castle = scenes::shared_folder() / "roblox/builds/eagles-castle.rbxl";
    if (!std::filesystem::exists(castle)) {
        Report::skip("The real castle on the page", "set TROWEL_SHARED to the real builds");
        return;
    }
    Script script({script_named("page-castle.js"), castle});
    const auto figures_of = [&](const std::string& name) {
        return std::array{script.figure(name + "_frame"), script.figure(name + "_script"),
                          script.figure(name + "_calls")};
    };
    const std::array ours = figures_of("ours");
    const std::array drops{script.figure("first_drop"), script.figure("drop")};
    const std::array plain = figures_of("plain");
    script.finish();
    const std::string peer = "three.js, a mesh a part";
    report.add({"Dragging the real castle: a frame, with software WebGL", "ms", ours[0], peer, plain[0]});
    report.add({"Dragging the real castle: script time a frame", "ms", ours[1], peer, plain[1]});
    report.add({"Dragging the real castle: draw calls a frame", "calls", ours[2], peer, plain[2]});
    report.add({.what = "Dropping it: script time until it shows, the first time", .unit = "ms", .ours = drops[0]});
    report.add(
        {.what = "Dropping it: script time until it shows, median", .unit = "ms", .ours = drops[1], .most = 16.7});
}

}  // namespace trowel::bench
