#include "rules/build_geometry.hpp"
#include "script/reading.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/adjuster.hpp>

// The operations that change objects where they stand, and take changes back.
namespace trowel::script {
namespace {

bool stops_at_contact(const Call& call) {
    return call.fields
        .optional<bool>({"stop_at_contact", "Whether to go only as far as is free, and answer how far that was."})
        .value_or(false);
}

/// Goes as far as is free, and answers how far that was under the name `measure`.
Reply edit_until_contact(const Call& call, const std::vector<ObjectId>& ids, const Adjustment& adjustment,
                         double amount, const char* measure) {
    call.fields.finish();
    Result<Adjuster> adjuster = Adjuster::of(call.target.world(), ids, adjustment);
    if (!adjuster) {
        return adjuster.refusal();
    }
    const double free = adjuster->until_contact(amount);
    const Reply reply = edit(call, adjuster->command(free));
    return reply ? Json{{measure, free}} : reply;
}

template <class Reversal>
Reply reverse(const Call& call) {
    if (call.actor.is_game() && !call.fields.has("as")) {
        call.fields.require_any({"as"});
    }
    return edit(call, Reversal());
}

Reply translate(const Call& call) {
    const auto command = read_command<Translate>(call.fields);
    if (!stops_at_contact(call)) {
        return edit(call, command);
    }
    check_point(call.fields, command.offset, "offset");
    return edit_until_contact(call, command.ids, {Adjustment::Kind::move, direction_of(command.offset).value_or(up)},
                              glm::length(command.offset), "distance");
}

Reply turn(const Call& call) {
    const auto command = read_command<Turn>(call.fields);
    const std::optional<Vec3> axis = direction_of(command.axis);
    if (!stops_at_contact(call) || !axis) {
        return edit(call, command);
    }
    return edit_until_contact(call, command.ids, {Adjustment::Kind::turn, *axis, command.pivot}, command.degrees,
                              "degrees");
}

Reply resize(const Call& call) {
    const auto command = read_command<Resize>(call.fields);
    const std::optional<Vec3> direction = direction_of(command.direction);
    if (!stops_at_contact(call) || !direction) {
        return edit(call, command);
    }
    return edit_until_contact(call, command.ids, {Adjustment::Kind::resize, *direction}, command.distance, "distance");
}

Reply scale(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    const auto factor = call.fields.required<double>("factor");
    const auto pivot = call.fields.optional<Vec3>("pivot");
    call.fields.finish();
    const Result<Build> build = objects_of(call.target.world(), ids);
    return build ? edit(call, Scale{ids, factor, pivot.value_or(base_of(*build, call.target.world().grid()))})
                 : build.refusal();
}

Reply mirror(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    const auto axis = static_cast<int>(call.fields.required<Axis>("axis"));
    const auto pivot = call.fields.optional<Vec3>("pivot");
    call.fields.finish();
    const Result<Build> build = objects_of(call.target.world(), ids);
    if (!build) {
        return build.refusal();
    }
    return edit(call, Mirror{ids, pivot ? MirrorPlane{axis, (*pivot)[axis]}
                                        : middle_plane(*build, axis, call.target.world().grid())});
}

Reply set_properties(const Call& call) {
    return edit(call, SetProperties{read_id_or_ids(call.fields), read_properties(call.fields)});
}

Reply place_part(const Call& call) {
    return edit(call, PlaceParts{{read_part(call.fields)}});
}

}  // namespace

std::span<const Operation> edit_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"place_part", place_part, player_edit, "Places a part.", "id: id", ScriptPermission::records},
        {"demolish", plain<Demolish>, player_edit, "Removes objects for good.", "collapsed?: ids"},
        {"translate", translate, player_edit, "Moves objects by an offset.", "distance?: number"},
        {"turn", turn, player_edit, "Turns objects about a pivot.", "degrees?: number"},
        {"resize", resize, player_edit, "Moves outward the side of each part that faces `direction`.",
         "distance?: number"},
        {"scale", scale, player_edit, "Scales parts as one, by default about the middle of their base."},
        {"mirror", mirror, player_edit, "Replaces objects with their mirror images, by default about their middle."},
        {"set_properties", set_properties, player_edit,
         "Sets properties of parts, and the variant and the sign of pieces."},
        {"paint", set_properties, player_edit, "Another name for `set_properties`."},
        {"set_attachment", plain<SetAttachment>, player_edit, "Gives objects an attachment, or removes it."},
        {"undo", reverse<Undo>, player_edit, "Takes back a player's last edit."},
        {"redo", reverse<Redo>, player_edit, "Makes again the edit that a player last undid."},
    });
    return table;
}

}  // namespace trowel::script
