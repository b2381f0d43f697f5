#include "report.hpp"
#include "saved_world.hpp"
#include "scenes/scenes.hpp"
#include "script.hpp"

// The page in Chromium, holding a town of all six shapes. page.js drives it.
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
    {"whole", "instances drawn, with all in view", "instances", 0},
    {"near", "instances drawn, at one house", "instances", 0},
    {"drag", "script time a frame, dragging a house", "ms", 4},
    {"upload", "uploaded for one edit", "KiB", 0},
    {"explorer", "script time to open the explorer", "ms", 0},
    {"search", "script time for a letter of a search", "ms", 0},
    {"night", "script time a frame, by 500 lights, with the explorer", "ms", 4},
    {"night_calls", "draw calls a frame, by 500 lights", "calls", 999},
});

std::vector<Figure> figures_of_page(std::size_t object_count) {
    // Without its baseplate, which a selection rectangle would pick up and drag.
    const std::vector<Solid> town = scenes::in_every_shape(scenes::town(object_count + 1));
    const SavedWorld saved(scenes::load(std::span(town).subspan(1)));
    Script script({TROWEL_PAGE_BENCH, saved.path, std::to_string(object_count)});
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
    Script script({TROWEL_KIT_BENCH, folder.string(), std::to_string(piece_count)});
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

}  // namespace trowel::bench
