#include "script/reading.hpp"

#include <trowel/script/script_host.hpp>

// The operations that a `ScriptHost` carries out.
namespace trowel::script {
namespace {

Reply import_file(const Call& call) {
    const auto path = call.fields.required<std::string>("path");
    const bool keep_loose = call.fields.optional<bool>("keep_loose").value_or(false);
    const std::string from = call.fields.optional<std::string>("from").value_or("Workspace");
    call.fields.finish();
    Result<ScriptHost::Imported> file = call.target.host->import_file(path, keep_loose, from);
    if (!file) {
        return file.refusal();
    }
    const Answer answer = file->parts.empty() ? Answer() : submit(call, PlaceParts{std::move(file->parts)});
    return answer.refusal ? Reply(*answer.refusal) : Json{{"ids", answer.created.ids()}, {"warnings", file->warnings}};
}

Reply export_file(const Call& call) {
    const auto path = call.fields.required<std::string>("path");
    const auto ids = call.fields.optional<std::vector<ObjectId>>("ids");
    call.fields.finish();
    const Result<std::vector<std::string>> warnings = call.target.host->export_file(path, ids, call.dry);
    return warnings ? Reply(Json{{"warnings", *warnings}}) : warnings.refusal();
}

Reply pass_ticks(const Call& call) {
    const std::size_t ticks = read_ticks(call.fields);
    call.fields.finish();
    const Result<std::size_t> moving = call.target.host->step(call.dry ? 0 : ticks);
    return moving ? Reply(Json{{"moving", *moving}}) : moving.refusal();
}

Reply find_path(const Call& call) {
    const auto from = call.fields.required<Vec3>("from");
    const auto to = call.fields.required<Vec3>("to");
    check_point(call.fields, from, "from");
    check_point(call.fields, to, "to");
    call.fields.finish();
    const Result<std::vector<Vec3>> corners = call.target.host->find_path(from, to);
    if (!corners) {
        return corners.refusal();
    }
    Json points = nullptr;
    for (const Vec3& corner : *corners) {
        points.push_back(to_json(corner));
    }
    return Json{{"points", points}};
}

Reply make_link(const Call& call) {
    const PlayerId id = call.fields.player_named(call.fields.required<std::string>("player"));
    call.fields.finish();
    const Player& player = call.target.world().players().at(id);
    if (player.is_removed) {
        return Refusal(Reason::not_allowed, "That player has been removed");
    }
    const Result<std::string> link = call.dry ? std::string() : call.target.host->make_link(player.name);
    return link ? Reply(Json{{"link", *link}}) : link.refusal();
}

}  // namespace

std::span<const Operation> host_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"import", import_file, game_edit, "Places the parts of a Roblox file.", "ids: ids, warnings: strings"},
        {"export", export_file, game_edit, "Writes objects, or the whole world, to a file.", "warnings: strings",
         ScriptPermission::exports},
        {"step", pass_ticks, simulation, "Lets loose parts move, navmesh tiles bake and the clock run.",
         "moving: integer"},
        {"path", find_path, read_only, "Finds a path for a character.", "points: vectors?"},
        {"link", make_link, game_edit, "Makes a link that signs a browser in as a player.", "link: string"},
    });
    return table;
}

}  // namespace trowel::script
