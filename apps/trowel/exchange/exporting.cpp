#include "exchange/exporting.hpp"

#include "formats/account.hpp"
#include "formats/json/script_writer.hpp"

#include <trowel/rules/builds.hpp>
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

Result<Export> export_of(const Build& build, const Game& game, std::string_view extension) {
    if (const auto refusal = check_format(extension)) {
        return *refusal;
    }
    const std::optional<RobloxForm> form = roblox_form_of(extension);
    return form ? write_roblox(build, game.grid, *form) : Export{json::script_of(build, game)};
}

Result<Export> export_of(const World& world, const std::optional<std::vector<ObjectId>>& ids, const Game& game,
                         std::string_view extension) {
    if (ids) {
        const Result<Build> build = copy_of(world, *ids);
        return build ? export_of(*build, game, extension) : build.refusal();
    }
    if (extension == script_extension) {
        return Export{json::script_of(world, game)};
    }
    Result<Export> file = export_of(standing_objects(world), game, extension);
    if (file) {
        std::ranges::copy(left_out_of_build(world), std::back_inserter(file->warnings));
    }
    return file;
}

Build standing_objects(const World& world) {
    std::vector<ObjectId> ids = world.part_ids();
    std::ranges::copy_if(world.piece_ids(), std::back_inserter(ids), [&](ObjectId id) { return world.stands(id); });
    std::ranges::sort(ids);
    Build build;
    build.reserve(ids.size());
    for (const ObjectId id : ids) {
        build.push_back(world.object(id).value_or(Part()));
    }
    return build;
}

std::vector<std::string> left_out_of_build(const World& world) {
    Account account;
    account.leave_out("area", world.areas().size());
    account.leave_out("blueprint", world.blueprints().size());
    account.leave_out("stored piece", world.stored_count());
    return account.lines();
}

}  // namespace trowel::app
