#include "base/report.hpp"
#include "rules/copied_traits.hpp"
#include "rules/new_groups.hpp"
#include "script/reading.hpp"
#include "world/group_paths.hpp"

#include <utility>

// The operations of an exported script.
namespace trowel::script {
namespace {

GroupId group_in_place_of(GroupId written, const GroupPath& parent, Restoration& restoration, const World& world) {
    const GroupId last_earlier = restoration.last_earlier_group.value_or(world.last_group());
    restoration.last_earlier_group = last_earlier;
    const bool is_free = written > last_earlier && world.members_of(written).empty();
    // The outer groups of the same line are not in the world yet.
    GroupId last = world.last_group();
    for_each_level(parent, [&](const GroupPath& level) { last = std::max(last, level.id()); });
    const bool is_kept = is_free && parent.as_far_as(written).empty();
    return restoration.groups.try_emplace(written, is_kept ? written : NewGroups(last).take()).first->second;
}

/// The first line that names a group says what it is called, and what it is in.
GroupPath path_in_place_of(const GroupPath& written, Restoration& restoration, const World& world) {
    if (written.empty()) {
        return written;
    }
    const GroupPath parent = path_in_place_of(written.parent(), restoration, world);
    const GroupId id = group_in_place_of(written.id(), parent, restoration, world);
    return world.members_of(id).empty() ? GroupPath(parent, id, written.name()) : world.group_path_of(id);
}

template <class Restore>
Reply restore_with_id(const Call& call, Restore command) {
    const auto written = call.fields.optional<ObjectId>("id");
    command.id = std::max(written.value_or(ObjectId::none), call.target.world().next_id());
    Reply reply = edit(call, command);
    Restoration& restoration = call.target.restoration;
    if (reply && !call.dry && written) {
        restoration.replaced_ids += written != command.id ? 1U : 0U;
        if (call.target.world().piece(command.id)) {
            restoration.pieces[*written] = command.id;
        }
    }
    return reply;
}

/// Otherwise a claim could outlive its marker, or go with a stranger's piece.
ObjectId read_marker(const Call& call) {
    const Restoration& restoration = call.target.restoration;
    const ObjectId marker = call.fields.optional<ObjectId>("marker").value_or(ObjectId::none);
    if (restoration.pieces.contains(marker)) {
        return restoration.pieces.at(marker);
    }
    const bool is_yet_to_come = marker >= call.target.world().next_id() && restoration.replaced_ids == 0 &&
                                marker > call.fields.optional<ObjectId>("id").value_or(marker);
    if (marker != ObjectId::none && !is_yet_to_come) {
        call.fields.reject("The marker must be a piece on an earlier line");
    }
    return marker;
}

Reply restore_object(const Call& call, Object object) {
    // A dry line must leave no trace in what later lines share.
    Restoration scratch;
    Restoration& restoration = call.dry ? scratch : call.target.restoration;
    set_group_path(object, path_in_place_of(group_path_of(object), restoration, call.target.world()));
    return restore_with_id(call, RestoreObject{.object = std::move(object),
                                               .traits = call.fields.optional<Traits>("traits").value_or(Traits())});
}

Reply gather(const Call& call, Object object) {
    std::optional<Traits> traits = call.fields.optional<Traits>("traits");
    call.fields.finish();
    Blueprint& gathered = call.target.restoration.blueprint;
    if (gathered.build.size() >= max_objects_per_command) {
        return Refusal(Reason::invalid, "A blueprint holds at most 100000 objects");
    }
    if (!call.dry && traits) {
        gathered.traits[source_of(object)] = std::move(*traits);
    }
    if (!call.dry) {
        gathered.build.push_back(std::move(object));
    }
    return Json::object();
}

Reply begin_script(const Call& call) {
    const auto game = call.fields.optional<std::string>("game");
    const std::int64_t ticks = call.fields.optional<std::int64_t>({"clock", "The game's clock, in ticks."}).value_or(0);
    if (ticks < 0 || ticks > max_trait_number) {
        call.fields.reject("A clock must be from 0 to 2^53");
    }
    call.fields.finish();
    if (call.target.restoration.is_open) {
        return Refusal(Reason::invalid, "The script before this one is cut off");
    }
    if (!call.dry) {
        // It never goes back, or the times that traits hold would be in the future.
        call.target.set_clock(std::max(call.target.world().clock(), static_cast<std::uint64_t>(ticks)));
        const auto& players = call.target.world().players();
        call.target.restoration = {.is_open = true,
                                   .last_earlier_player = players.empty() ? PlayerId::none : players.rbegin()->first};
    }
    Json warnings = Json::array();
    if (game && game != call.target.game().name) {
        warnings.push_back("it was exported from " + *game + ", and this game is " + call.target.game().name);
    }
    return Json{{"warnings", warnings}};
}

Reply end_script(const Call& call) {
    call.fields.finish();
    const Restoration ended = call.dry ? call.target.restoration : std::exchange(call.target.restoration, {});
    Json warnings = Json::array();
    if (ended.replaced_ids > 0) {
        warnings.push_back(count_of(ended.replaced_ids, "id") +
                           " replaced, for not being above all that the world had given out");
    }
    if (ended.kept > 0) {
        warnings.push_back(count_of(ended.kept, "line") +
                           " passed over, so the players, traits and blueprints that the world had are as they were");
    }
    return Json{{"warnings", warnings}};
}

Reply restore_part(const Call& call) {
    return restore_object(call, read_part_record(call.fields));
}

Reply restore_piece(const Call& call) {
    return restore_object(call, read_piece_record(call.fields, call.target.world().grid()));
}

Reply restore_area(const Call& call) {
    Area area = read_area(call.fields);
    area.marker = read_marker(call);
    return restore_with_id(call, RestoreArea{.area = std::move(area),
                                             .traits = call.fields.optional<Traits>("traits").value_or(Traits())});
}

Reply blueprint_part(const Call& call) {
    return gather(call, read_part_record(call.fields));
}

Reply blueprint_piece(const Call& call) {
    return gather(call, read_piece_record(call.fields, call.target.world().grid()));
}

Reply restore_blueprint(const Call& call) {
    auto name = call.fields.required<std::string>("name");
    const PlayerId author = call.fields.optional<PlayerId>("author").value_or(PlayerId::none);
    Blueprint& gathered = call.target.restoration.blueprint;
    RestoreBlueprint command{std::move(name), call.dry ? gathered : std::exchange(gathered, {})};
    command.blueprint.author = author;
    return call.target.world().blueprints().contains(command.name) ? pass_over(call) : edit(call, command);
}

}  // namespace

std::span<const Operation> restore_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"begin", begin_script, restore, "Starts an exported script.", "warnings: strings", ScriptPermission::records},
        {"end", end_script, restore, "Ends an exported script.", "warnings: strings", ScriptPermission::records},
        {"restore_part", restore_part, restore, "Puts back a part as a world held it.", "id: id",
         ScriptPermission::records},
        {"restore_piece", restore_piece, restore, "Puts back a piece as a world held it.", "id: id",
         ScriptPermission::records},
        {"restore_area", restore_area, restore, "Puts back an area as a world held it.", "id: id",
         ScriptPermission::records},
        {"blueprint_part", blueprint_part, restore, "Adds a part to the next blueprint.", "",
         ScriptPermission::records},
        {"blueprint_piece", blueprint_piece, restore, "Adds a piece to the next blueprint.", "",
         ScriptPermission::records},
        {"restore_blueprint", restore_blueprint, restore, "Makes a blueprint of the objects that have been added.", "",
         ScriptPermission::records},
    });
    return table;
}

}  // namespace trowel::script
