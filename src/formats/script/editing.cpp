#include "formats/json/parts.hpp"
#include "formats/script/reading.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/adjuster.hpp>

// The operations that change objects where they stand, and take changes back.
namespace trowel::script::operations {
namespace {

using Kind = Adjustment::Kind;

bool stops_at_contact(const Call& call) {
    return call.fields.optional<bool>("stop_at_contact").value_or(false);
}

/// Goes as far as is free, and answers how far that was under the name `measure`.
Reply edit_until_contact(const Call& call, const std::vector<ObjectId>& ids, const Adjustment& adjustment,
                         double amount, const char* measure) {
    call.fields.finish();
    Result<Adjuster> adjuster = Adjuster::of(call.venue.world(), ids, adjustment);
    if (!adjuster) {
        return adjuster.refusal();
    }
    const double free = adjuster->until_contact(amount);
    const Reply reply = edit(call, adjuster->command(free));
    return reply ? json::Value{{measure, free}} : reply;
}

Reply reverse(const Call& call, const Command& command) {
    if (call.actor.is_game()) {
        static_cast<void>(call.fields.required<std::string>("as"));
    }
    return edit(call, command);
}

}  // namespace

Reply translate(const Call& call) {
    const Translate command{read_id_or_ids(call.fields), call.fields.required<Vec3>("offset")};
    if (!stops_at_contact(call)) {
        return edit(call, command);
    }
    const Vec3 offset = checked_point(call.fields, "offset", command.offset);
    return edit_until_contact(call, command.ids, {Kind::move, direction_of(offset).value_or(up)}, glm::length(offset),
                              "distance");
}

Reply turn(const Call& call) {
    const Turn command{read_id_or_ids(call.fields), call.fields.required<Vec3>("axis"),
                       call.fields.required<double>("degrees"), call.fields.required<Vec3>("pivot")};
    const std::optional<Vec3> axis = direction_of(command.axis);
    if (!stops_at_contact(call) || !axis) {
        return edit(call, command);
    }
    return edit_until_contact(call, command.ids, {Kind::turn, *axis, command.pivot}, command.degrees, "degrees");
}

Reply resize(const Call& call) {
    const Resize command{read_id_or_ids(call.fields), read_direction(call.fields),
                         call.fields.required<double>("distance")};
    if (!stops_at_contact(call)) {
        return edit(call, command);
    }
    return edit_until_contact(call, command.ids, {Kind::resize, command.direction}, command.distance, "distance");
}

Reply scale(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    const auto factor = call.fields.required<double>("factor");
    const auto pivot = call.fields.optional<Vec3>("pivot");
    call.fields.finish();
    const Result<Build> build = copy_of(call.venue.world(), ids);
    return build ? edit(call, Scale{ids, factor, pivot.value_or(base_of(*build, call.venue.world().lattice()))})
                 : build.refusal();
}

Reply mirror(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    static_cast<void>(call.fields.required<std::string>("axis"));
    const int axis = read_axis_name(call.fields, "axis").value_or(0);
    const auto pivot = call.fields.optional<Vec3>("pivot");
    call.fields.finish();
    const Result<Build> build = copy_of(call.venue.world(), ids);
    if (!build) {
        return build.refusal();
    }
    return edit(call, Mirror{ids, pivot ? MirrorPlane{axis, (*pivot)[axis]}
                                        : middle_plane(*build, axis, call.venue.world().lattice())});
}

Reply set_properties(const Call& call) {
    return edit(call, SetProperties{read_id_or_ids(call.fields), json::read_properties(call.fields)});
}

Reply group(const Call& call) {
    return edit(call, Group{read_id_or_ids(call.fields)});
}

Reply ungroup(const Call& call) {
    return edit(call, Ungroup{call.venue.world().with_groups(read_id_or_ids(call.fields))});
}

Reply undo(const Call& call) {
    return reverse(call, Undo());
}

Reply redo(const Call& call) {
    return reverse(call, Redo());
}

}  // namespace trowel::script::operations
