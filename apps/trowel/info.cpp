#include "base/report.hpp"
#include "commands.hpp"
#include "exchange/exporting.hpp"
#include "exchange/importing.hpp"
#include "files.hpp"
#include "log.hpp"
#include "models/model_file.hpp"

#include <trowel/script/interpreter.hpp>
#include <trowel/store/detail/files.hpp>
#include <trowel/store/world_file.hpp>
#include <trowel/tools/lights_and_signs.hpp>
#include <trowel/world/names.hpp>

#include <iostream>
#include <set>

namespace trowel::app {
namespace {

void print_row(std::string_view label, const std::string& text) {
    std::cout << std::format("  {:<12}{}\n", label, printable(text));
}

void print_counts(std::string_view label, const Counts& counts) {
    constexpr std::size_t most_listed = 6;
    const auto entries = commonest_first(counts);
    std::vector<std::string> items;
    for (const auto& [name, count] : std::span(entries).first(std::min(entries.size(), most_listed))) {
        items.push_back(with_commas(count) + " " + name);
    }
    if (entries.size() > most_listed) {
        items.push_back(count_of(entries.size() - most_listed, "other kind"));
    }
    if (!items.empty()) {
        print_row(label, list_of(items));
    }
}

std::string text_of(const Vec3& vector, std::string_view joint) {
    const Vec3 rounded = glm::round(vector * 100.0) / 100.0 + 0.0;
    return std::format("{1:.8g}{0}{2:.8g}{0}{3:.8g}", joint, rounded.x, rounded.y, rounded.z);
}

void print_extent(const Bounds& bounds) {
    print_row("Extent", std::format("{}, from ({}) to ({})", text_of(bounds.size(), " x "), text_of(bounds.low, ", "),
                                    text_of(bounds.high, ", ")));
}

void print_build(const Build& build) {
    Counts shapes;
    Counts materials;
    Counts pieces;
    Bounds bounds;
    std::size_t parts = 0;
    std::size_t loose = 0;
    std::set<GroupId> groups;
    std::set<GroupId> inner_groups;
    LightsAndSigns lights_and_signs;
    for (const Object& object : build) {
        for (GroupPath path = group_path_of(object); !path.empty(); path = GroupPath(path.parent())) {
            (path.depth() == 1 ? groups : inner_groups).insert(path.id());
        }
        if (const auto* part = std::get_if<Part>(&object)) {
            ++parts;
            lights_and_signs.add(object, {});
            loose += part->anchored ? 0U : 1U;
            ++shapes[std::string(name_of(part->solid.shape))];
            ++materials[std::string(name_of(part->material))];
            bounds.include(bounds_of(part->solid));
        } else {
            ++pieces[std::get<Piece>(object).name];
        }
    }
    print_row("Parts", with_commas(parts) + (loose > 0 ? ", of which " + with_commas(loose) + " loose" : ""));
    print_counts("Shapes", shapes);
    print_counts("Materials", materials);
    if (!bounds.empty()) {
        print_extent(bounds);
    }
    if (!pieces.empty()) {
        print_row("Pieces", with_commas(build.size() - parts));
        print_counts("Kinds", pieces);
    }
    print_row("Groups",
              with_commas(groups.size()) +
                  (inner_groups.empty() ? "" : ", with " + with_commas(inner_groups.size()) + " more within"));
    if (!lights_and_signs.empty()) {
        print_row("Lights", with_commas(lights_and_signs.lights.size()));
        print_row("Signs", with_commas(lights_and_signs.signs.size()));
    }
}

void describe_world(const std::filesystem::path& path) {
    const auto [world, game] = read_world_snapshot(path);
    std::cout << path.string() << " is a Trowel world of " << count_of(world.object_count(), "object") << ".\n";
    if (game && !game->name.empty()) {
        print_row("Game", game->name);
    }
    print_build(standing_objects(world));
    print_row("Stored", with_commas(world.stored_count()));
    print_row("Areas", with_commas(world.areas().size()));
    print_row("Blueprints", with_commas(world.blueprints().size()));
    print_row("Players", with_commas(world.players().size()));
}

void describe_roblox(const std::filesystem::path& path, const Import& import, const RobloxOptions& options) {
    std::cout << std::format("{} is {} Roblox {} of {}.\n", path.string(), import.form.is_xml ? "an XML" : "a binary",
                             import.form.is_place ? "place" : "model", count_of(import.instance_count, "instance"));
    print_build(Build(import.parts.begin(), import.parts.end()));
    std::vector<std::string> warnings = import.warnings;
    if (!std::ranges::all_of(import.parts, &Part::anchored)) {
        warnings.insert(warnings.begin(), "loose parts anchored, unless with --keep-loose");
    }
    for (const std::string& warning : warnings) {
        print_row(&warning == &warnings.front() ? "On import" : "", warning);
    }
    if (import.parts.empty() && !import.elsewhere.empty()) {
        print_row("", why_nothing_came(import, options, "add --from {}"));
    }
}

void describe_model(const std::filesystem::path& path, const ModelFile& model) {
    constexpr std::size_t most_nodes = 20;
    const Bounds bounds = bounds_of(model.triangles);
    std::cout << path.string() << " is a glTF model of " << count_of(model.triangles.size(), "triangle") << ".\n";
    print_extent(bounds);
    std::vector<std::string> nodes;
    for (const ModelNode& node : model.nodes) {
        if (node.triangle_count > 0 && !node.name.empty() && nodes.size() <= most_nodes) {
            nodes.push_back(nodes.size() < most_nodes ? '"' + node.name + '"' : "more");
        }
    }
    print_row("Nodes", nodes.empty() ? "none has a name" : list_of(nodes));
    print_row("Materials", with_commas(model.material_count));
    print_row("Textures", with_commas(model.image_count));
    if (model.animation_count > 0) {
        print_row("Animations", with_commas(model.animation_count) + ", which the page does not play");
    }
    for (const auto& [label, list] :
         {std::pair("Needs", &model.companions), std::pair("Extensions", &model.extensions)}) {
        if (!list->empty()) {
            print_row(label, list_of(*list));
        }
    }
    for (const auto& [label, list] : {std::pair("Fault", &model.faults), std::pair("Warning", &model.warnings)}) {
        for (const std::string& line : *list) {
            print_row(label, "It " + line);
        }
    }
}

}  // namespace

int describe_file(const Arguments& arguments) {
    if (is_model_file(arguments.file)) {
        try {
            describe_model(arguments.file, read_model_file(arguments.file));
            return 0;
        } catch (const ModelError& error) {
            throw std::runtime_error("cannot describe " + arguments.file.string() + ": it " + printable(error.what()));
        }
    }
    if (read_database_header(arguments.file)) {
        describe_world(arguments.file);
        return 0;
    }
    const Result<std::string> file = read_file(arguments.file);
    if (file && is_script(*file)) {
        std::cout << arguments.file.string() << " looks like a script, for trowel import or trowel run.\n";
        return 0;
    }
    const RobloxOptions options{.keep_loose = true, .from = arguments.from};
    const Result<Import> import = file ? read_roblox(*file, options) : file.refusal();
    if (!import) {
        throw std::runtime_error("cannot describe " + arguments.file.string() + ": " + import.refusal().detail);
    }
    describe_roblox(arguments.file, *import, options);
    return 0;
}

}  // namespace trowel::app
