#include "exchange/exporting.hpp"
#include "exchange/importing.hpp"
#include "files.hpp"
#include "script/reading.hpp"

// The operations that read and write files.
namespace trowel::app::operations {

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
    const Result<Export> file = export_of(call.room.world(), ids, call.room.game(), extension_of(path));
    if (!file) {
        return file.refusal();
    }
    if (const auto refusal = call.dry ? std::nullopt : write_file(path, file->content)) {
        return *refusal;
    }
    return json::Value{{"warnings", file->warnings}};
}

}  // namespace trowel::app::operations
