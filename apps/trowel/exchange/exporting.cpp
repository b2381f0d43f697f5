#include "exchange/exporting.hpp"

#include "base/existing.hpp"
#include "base/report.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/script/saving.hpp>
#include <trowel/store/world_file.hpp>

namespace trowel::app {
namespace {

std::optional<RobloxForm> roblox_form_of(std::string_view extension) {
    const RobloxForm form{.is_place = extension.starts_with(".rbxl"), .is_xml = extension.ends_with('x')};
    const std::string usual = std::string(form.is_place ? ".rbxl" : ".rbxm") + (form.is_xml ? "x" : "");
    return extension == usual ? std::optional(form) : std::nullopt;
}

}  // namespace

World read_world_in(const Game& game, const std::filesystem::path& path) {
    World world = read_world(path);
    world.set_up(game.setting());
    return world;
}

std::optional<Refusal> check_format(std::string_view extension) {
    if (roblox_form_of(extension) || extension == script_extension) {
        return std::nullopt;
    }
    return Refusal(Reason::invalid, extension == ".glb" || extension == ".gltf"
                                        ? "A .glb is exported from the page, which has the looks"
                                        : "Its name must end in .rbxm, .rbxl, .rbxmx, .rbxlx or .jsonl");
}

Result<std::unique_ptr<ExportStream>> export_of(ObjectList objects, const Game& game, std::string_view extension) {
    if (const auto refusal = check_format(extension)) {
        return *refusal;
    }
    if (const std::optional<RobloxForm> form = roblox_form_of(extension)) {
        return stream_roblox(std::move(objects), game.grid, *form);
    }
    return stream_script(std::move(objects), game);
}

Result<std::unique_ptr<ExportStream>> export_of(const World& world, const std::optional<std::vector<ObjectId>>& ids,
                                                const Game& game, std::string_view extension) {
    if (ids) {
        Result<Build> copy = copy_of(world, *ids);
        if (!copy) {
            return copy.refusal();
        }
        const std::size_t size = copy->size();
        return export_of({size, [build = std::move(*copy)](std::size_t index) { return build[index]; }}, game,
                         extension);
    }
    if (extension == script_extension) {
        return stream_script(world, game);
    }
    Result<std::unique_ptr<ExportStream>> file = export_of(list_standing_objects(world), game, extension);
    if (file) {
        (*file)->warnings = left_out_of_build(world);
    }
    return file;
}

std::size_t count_exported_parts(const ObjectList& objects, const Grid& grid) {
    std::map<std::string, std::size_t> parts_by_kind;
    std::size_t count = 0;
    for (std::size_t index = 0; index < objects.size; ++index) {
        const Object object = objects.at(index);
        const auto* piece = std::get_if<Piece>(&object);
        if (piece != nullptr && !parts_by_kind.contains(piece->name)) {
            parts_by_kind[piece->name] = grid.parts_of(*piece, 0).size();
        }
        count += piece != nullptr ? parts_by_kind[piece->name] : 1;
    }
    return count;
}

ObjectList list_standing_objects(const World& world) {
    std::vector<ObjectId> ids = world.part_ids();
    std::ranges::copy_if(world.piece_ids(), std::back_inserter(ids), [&](ObjectId id) { return world.stands(id); });
    std::ranges::sort(ids);
    const std::size_t size = ids.size();
    return {size, [&world, ids = std::move(ids)](std::size_t index) { return existing(world.object(ids[index])); }};
}

Build standing_objects(const World& world) {
    const ObjectList objects = list_standing_objects(world);
    Build build;
    build.reserve(objects.size);
    for (std::size_t index = 0; index < objects.size; ++index) {
        build.push_back(objects.at(index));
    }
    return build;
}

std::vector<std::string> left_out_of_build(const World& world) {
    ConversionReport report;
    report.leave_out("area", world.areas().size());
    report.leave_out("blueprint", world.blueprints().size());
    report.leave_out("stored piece", world.stored_count());
    return report.lines();
}

}  // namespace trowel::app
