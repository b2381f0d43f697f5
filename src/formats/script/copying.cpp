#include "formats/json/grid.hpp"
#include "formats/json/parts.hpp"
#include "formats/script/reading.hpp"
#include "rules/targets.hpp"
#include "tools/increments.hpp"
#include "world/grains.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/dragger.hpp>

// The operations that place copies, and keep them for later.
namespace trowel::script::operations {
namespace {

Reply place_build(const Call& call, Result<Build> build) {
    if (!build) {
        return build.refusal();
    }
    const Answer answer = submit(call, PlaceBuild{std::move(*build)});
    return answer.refusal ? Reply(*answer.refusal) : json::Value{{"ids", answer.created.ids()}};
}

/// Where a paste goes. It has one of the three.
struct Destination {
    std::optional<Vec3> offset;
    std::optional<Vec3> position;
    std::optional<Ray> pointer;
    double increment;
};

Destination read_destination(json::Fields& fields) {
    const Destination given{fields.optional<Vec3>("offset"), fields.optional<Vec3>("position"),
                            fields.optional<Vec3>("origin") ? std::optional(read_ray(fields)) : std::nullopt,
                            read_increment(fields)};
    const std::array ways{given.offset.has_value(), given.position.has_value(), given.pointer.has_value()};
    if (std::ranges::count(ways, true) == 0) {
        throw json::Unreadable(R"(the field "offset", "position" or "origin" is missing)");
    }
    if (std::ranges::count(ways, true) > 1) {
        fields.reject("Give one of offset, position and origin");
    }
    return given;
}

Vec3 offset_to(const Destination& destination, const Build& build, const World& world) {
    const Vec3 base = base_of(build, world.lattice());
    if (destination.pointer) {
        return Dragger::carry(world, build, base).follow(*destination.pointer, {destination.increment, aim_distance});
    }
    if (!destination.position) {
        return destination.offset.value_or(Vec3{0});
    }
    const Vec3 offset = *destination.position - base;
    const Vec3 step = has_pieces(build) ? world.lattice().spacing() : Vec3{0};
    return {snapped(offset.x, step.x), snapped(offset.y, step.y), snapped(offset.z, step.z)};
}

Result<Build> build_of_blueprint(Venue& venue, const std::string& name) {
    const auto found = venue.world().blueprints().find(name);
    if (found == venue.world().blueprints().end()) {
        return no_such_blueprint(name);
    }
    if (found->second.build.empty()) {
        venue.fetch_blueprint(name);
        return Refusal(Reason::too_fast, "That blueprint is being fetched. Ask again in a moment");
    }
    return found->second.build;
}

Result<Build> source_of_paste(const Call& call, const std::optional<std::string>& blueprint) {
    if (blueprint) {
        return build_of_blueprint(call.venue, *blueprint);
    }
    const Build& copied = call.venue.clipboard_of(call.actor.player());
    return copied.empty() ? Result<Build>(Refusal(Reason::invalid, "Nothing has been copied")) : copied;
}

}  // namespace

Reply copy(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    call.fields.finish();
    const Result<Build> build = copy_of(call.venue.world(), ids);
    if (!build) {
        return build.refusal();
    }
    if (!call.dry) {
        call.venue.clipboard_of(call.actor.player()) = *build;
    }
    return json::Value{{"count", build->size()}};
}

Reply paste(const Call& call) {
    const auto blueprint = call.fields.optional<std::string>("blueprint");
    const std::optional<int> mirror_axis = read_axis_name(call.fields, "mirror");
    const Rotation rotation = Rotation::about(up, 90 * read_turns(call.fields));
    const Destination destination = read_destination(call.fields);
    call.fields.finish();
    const World& world = call.venue.world();
    Result<Build> build = source_of_paste(call, blueprint);
    if (build && mirror_axis) {
        build = mirrored(*build, middle_plane(*build, *mirror_axis, world.lattice()), world.grid());
    }
    if (build) {
        build = moved(*build, {rotation, pivot_of(*build, world.lattice())}, world.lattice());
    }
    if (build) {
        build = moved(*build, {.offset = offset_to(destination, *build, world)}, world.lattice());
    }
    return place_build(call, std::move(build));
}

Reply duplicate(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    const auto offset = call.fields.optional<Vec3>("offset");
    call.fields.finish();
    const Lattice& lattice = call.venue.world().lattice();
    const Result<Build> build = copy_of(call.venue.world(), ids);
    if (!build) {
        return build.refusal();
    }
    return place_build(call,
                       moved(*build, {.offset = offset.value_or(step_beside(*build, {1, 0, 0}, 0, lattice))}, lattice));
}

Reply repeat(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    const auto count = call.fields.required<int>("count");
    const auto offset = call.fields.required<Vec3>("offset");
    const Vec3 axis = call.fields.optional<Vec3>("axis").value_or(up);
    const double degrees = call.fields.optional<double>("degrees").value_or(0);
    const auto pivot =
        degrees != 0 ? call.fields.required<Vec3>("pivot") : call.fields.optional<Vec3>("pivot").value_or(Vec3{0});
    call.fields.finish();
    Result<Motion> step = Motion::turning(axis, degrees, pivot);
    const Result<Build> build = copy_of(call.venue.world(), ids);
    if (!step || !build) {
        return step ? build.refusal() : step.refusal();
    }
    step->offset = offset;
    return place_build(call, repeated(*build, *step, count, call.venue.world().lattice()));
}

Reply save_blueprint(const Call& call) {
    return edit(call, SaveBlueprint{call.fields.required<std::string>("name"), read_id_or_ids(call.fields)});
}

Reply remove_blueprint(const Call& call) {
    return edit(call, RemoveBlueprint{call.fields.required<std::string>("name")});
}

Reply blueprints(const Call& call) {
    call.fields.finish();
    const World& world = call.venue.world();
    json::Value list = json::Value::array();
    for (const auto& [name, blueprint] : world.blueprints()) {
        const BlueprintSummary summary = call.venue.blueprint_summary(name);
        list.push_back({{"name", name},
                        {"author", json::to_json(blueprint.author, world)},
                        {"count", summary.count},
                        {"size", json::to_json(summary.size)}});
    }
    return json::Value{{"blueprints", list}};
}

}  // namespace trowel::script::operations
