#include "exchange/exporting.hpp"
#include "exchange/importing.hpp"
#include "files.hpp"
#include "formats/json/parts.hpp"
#include "formats/script/reading.hpp"
#include "local_room.hpp"

// The operations that only the program has: those on files, and those that need its physics and its paths.
namespace trowel::app {
namespace {

using script::Call;
using script::Reply;

LocalRoom& room_of(const Call& call) {
    return dynamic_cast<LocalRoom&>(call.venue);
}

Reply import_file(const Call& call) {
    const auto path = call.fields.required<std::string>("path");
    const RobloxOptions options{call.fields.optional<bool>("keep_loose").value_or(false),
                                call.fields.optional<std::string>("from").value_or(RobloxOptions().from)};
    call.fields.finish();
    const Result<std::string> content = read_file(path);
    if (content && is_script(*content)) {
        return Refusal(Reason::invalid, "This is a script; give it to trowel import or trowel run");
    }
    Result<Import> import = content ? read_roblox(*content, options) : content.refusal();
    if (!import) {
        return import.refusal();
    }
    Answer answer;
    if (import->parts.empty()) {
        import->warnings.push_back(why_nothing_came(*import, options, R"(give "from":"{}")"));
    } else {
        answer = submit(call, PlaceParts{std::move(import->parts)});
    }
    if (answer.refusal) {
        return *answer.refusal;
    }
    return json::Value{{"ids", answer.created.ids()}, {"warnings", import->warnings}};
}

Reply export_file(const Call& call) {
    const auto path = call.fields.required<std::string>("path");
    const auto ids = call.fields.optional<std::vector<ObjectId>>("ids");
    call.fields.finish();
    const Result<std::unique_ptr<ExportStream>> file =
        export_of(call.venue.world(), ids, call.venue.game(), extension_of(path));
    if (!file) {
        return file.refusal();
    }
    ExportStream& stream = **file;
    if (call.dry) {
        while (!stream.read().empty()) {
        }
    } else if (const auto refusal = write_file(path, [&] { return stream.read(); })) {
        return *refusal;
    }
    return json::Value{{"warnings", stream.warnings}};
}

Reply pass_ticks(const Call& call) {
    const std::size_t ticks = script::read_ticks(call.fields);
    call.fields.finish();
    if (const std::optional<Refusal> failure = room_of(call).step(call.dry ? 0 : ticks)) {
        return *failure;
    }
    return json::Value{{"moving", call.venue.world().stir().parts.size() + room_of(call).life().count_waiting()}};
}

Reply find_path(const Call& call) {
    const Vec3 from = script::read_point(call.fields, "from");
    const Vec3 to = script::read_point(call.fields, "to");
    call.fields.finish();
    if (!room_of(call).life().find_path) {
        return Refusal(Reason::invalid, "This program was built without Recast");
    }
    json::Value points = nullptr;
    for (const Vec3& point : room_of(call).life().find_path(call.venue.world(), from, to).value_or(Path())) {
        points.push_back(json::to_json(point));
    }
    return json::Value{{"points", points}};
}

constexpr auto program_operations = std::to_array<script::Operation>({
    {"import", import_file},
    {"export", export_file, script::Liberty::exports},
    {"step", pass_ticks},
    {"path", find_path},
});

}  // namespace

std::span<const script::Operation> LocalRoom::own_operations() const {
    return program_operations;
}

}  // namespace trowel::app
