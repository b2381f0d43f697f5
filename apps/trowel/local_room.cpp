#include "local_room.hpp"

#include "exchange/exporting.hpp"
#include "exchange/importing.hpp"
#include "files.hpp"

namespace trowel::app {

LocalRoom::LocalRoom(World world, RoomOptions options, ActivitySet activities)
    : activities_(std::move(activities)), room_(std::move(world), completed(std::move(options))) {}

RoomOptions LocalRoom::completed(RoomOptions options) {
    options.activities = activities_.all;
    options.on_answer = [this](const Answer& answer) {
        if (answer.refusal && answer.refusal->reason == Reason::not_saved) {
            last_refusal_ = answer.refusal;
        }
    };
    return options;
}

Result<ScriptHost::Imported> LocalRoom::import_file(const std::string& path, bool keep_loose, const std::string& from) {
    const RobloxOptions options{keep_loose, from};
    const Result<std::string> content = read_file(path);
    if (content && is_script(*content)) {
        return Refusal(Reason::invalid, "This is a script; give it to trowel import or trowel run");
    }
    Result<Import> import = content ? read_roblox(*content, options) : content.refusal();
    if (!import) {
        return import.refusal();
    }
    if (import->parts.empty()) {
        import->warnings.push_back(why_nothing_came(*import, options, R"(give "from":"{}")"));
    }
    return Imported{std::move(import->parts), std::move(import->warnings)};
}

Result<std::vector<std::string>> LocalRoom::export_file(const std::string& path,
                                                        const std::optional<std::vector<ObjectId>>& ids, bool dry) {
    const Result<std::unique_ptr<ExportStream>> file = export_of(world(), ids, room_.rules().game, extension_of(path));
    if (!file) {
        return file.refusal();
    }
    ExportStream& stream = **file;
    if (dry) {
        while (!stream.read().empty()) {
        }
    } else if (const auto refusal = write_file(path, [&] { return stream.read(); })) {
        return *refusal;
    }
    return stream.warnings;
}

Result<std::string> LocalRoom::make_link(const std::string& player) {
    try {
        return link_maker ? link_maker(player) : ScriptHost::make_link(player);
    } catch (const std::runtime_error& failure) {
        return Refusal(Reason::not_saved, failure.what());
    }
}

Result<std::size_t> LocalRoom::step(std::size_t ticks) {
    last_refusal_.reset();
    room_.step(ticks);
    if (last_refusal_) {
        return *last_refusal_;
    }
    return world().motion_state().parts.size() + activities_.count_waiting();
}

Result<std::vector<Vec3>> LocalRoom::find_path(const Vec3& from, const Vec3& to) {
    return activities_.path(world(), from, to);
}

}  // namespace trowel::app
