#include "rules/build_geometry.hpp"
#include "rules/targets.hpp"
#include "script/reading.hpp"
#include "tools/increments.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/queries.hpp>

// The operations that place copies, and keep them for later.
namespace trowel::script {
namespace {

/// A copy of the objects, with their copied traits as they are now.
Result<PlaceBuild> copy_with_traits(const Call& call, const std::vector<ObjectId>& ids) {
    Result<Build> build = copy_of(call.target.world(), ids);
    if (!build) {
        return build.refusal();
    }
    CopiedTraits traits = remember_sources(*build, ids, call.target.world(), call.target.game());
    return PlaceBuild{std::move(*build), std::move(traits)};
}

Reply place_build(const Call& call, Result<Build> build, CopiedTraits traits) {
    if (!build) {
        return build.refusal();
    }
    const Answer answer = submit(call, PlaceBuild{std::move(*build), std::move(traits)});
    return answer.refusal ? Reply(*answer.refusal) : Json{{"ids", answer.created.ids()}};
}

/// Where a paste goes. It has one of the three.
struct Destination {
    std::optional<Vec3> offset;
    std::optional<Vec3> position;
    std::optional<Ray> pointer;
    double increment;
};

Destination read_destination(Fields& fields) {
    fields.require_any({"offset", "position", "origin"});
    Destination given{fields.optional<Vec3>({"offset", "How far the copies are from where the originals stood."}),
                      fields.optional<Vec3>({"position", "Where the middle of the copies' base goes."}), std::nullopt,
                      read_increment(fields)};
    const auto origin = fields.optional<Vec3>({"origin", "With `direction`, a ray at whose hit the copies rest."});
    const auto direction = origin ? fields.required<Vec3>("direction") : fields.optional<Vec3>("direction");
    if (origin && direction) {
        given.pointer = {*origin, *direction};
    }
    const std::array ways{given.offset.has_value(), given.position.has_value(), origin || direction};
    if (std::ranges::count(ways, true) > 1) {
        fields.reject("Give one of offset, position and origin");
    }
    return given;
}

Result<Vec3> offset_to(const Destination& destination, const Build& build, const World& world) {
    const Vec3 base = base_of(build, world.grid());
    if (destination.pointer) {
        Dragger dragger = Dragger::carry(world, build, base);
        return query::follow(dragger, *destination.pointer, destination.increment);
    }
    if (!destination.position) {
        return destination.offset.value_or(Vec3{0});
    }
    const Vec3 offset = *destination.position - base;
    const Vec3 step = has_grid_pieces(build) ? world.lattice().spacing() : Vec3{0};
    return Vec3{snapped(offset.x, step.x), snapped(offset.y, step.y), snapped(offset.z, step.z)};
}

Result<Build> build_of_blueprint(Target& target, const std::string& name) {
    const auto found = target.world().blueprints().find(name);
    if (found == target.world().blueprints().end()) {
        return no_such_blueprint(name);
    }
    if (found->second.build.empty()) {
        target.fetch_blueprint(name);
        return Refusal(Reason::too_fast, "That blueprint is being fetched. Ask again in a moment");
    }
    return found->second.build;
}

Result<Build> source_of_paste(const Call& call, const std::optional<std::string>& blueprint) {
    if (blueprint) {
        return build_of_blueprint(call.target, *blueprint);
    }
    const auto& copied = call.target.clipboards[call.actor.player()];
    return copied ? Result<Build>(copied->build) : Refusal(Reason::invalid, "Nothing has been copied");
}

Reply copy(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    call.fields.finish();
    Result<PlaceBuild> copied = copy_with_traits(call, ids);
    if (!copied) {
        return copied.refusal();
    }
    const std::size_t count = copied->build.size();
    if (!call.dry) {
        call.target.clipboards[call.actor.player()] = std::make_shared<const PlaceBuild>(std::move(*copied));
    }
    return Json{{"count", count}};
}

Reply paste(const Call& call) {
    const auto blueprint = call.fields.optional<std::string>({"blueprint", "If left out, the clipboard is pasted."});
    const auto mirror_axis = call.fields.optional<Axis>("mirror");
    const Rotation rotation = Rotation::about(up, 90 * read_turns(call.fields));
    const Destination destination = read_destination(call.fields);
    call.fields.finish();
    const World& world = call.target.world();
    Result<Build> build = source_of_paste(call, blueprint);
    if (build && mirror_axis) {
        build = mirrored(*build, middle_plane(*build, static_cast<int>(*mirror_axis), world.grid()), world.grid());
    }
    if (build) {
        build = moved(*build, {rotation, pivot_of(*build, world.grid())}, world.lattice());
    }
    if (build) {
        const Result<Vec3> offset = offset_to(destination, *build, world);
        build = offset ? moved(*build, {.offset = *offset}, world.lattice()) : offset.refusal();
    }
    const auto& copied = call.target.clipboards[call.actor.player()];
    return place_build(call, std::move(build), copied && !blueprint ? copied->traits : CopiedTraits());
}

Reply duplicate(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    const auto offset = call.fields.optional<Vec3>("offset");
    call.fields.finish();
    const Lattice& lattice = call.target.world().lattice();
    const Result<PlaceBuild> copied = copy_with_traits(call, ids);
    if (!copied) {
        return copied.refusal();
    }
    const Motion motion{.offset =
                            offset.value_or(step_beside(copied->build, {1, 0, 0}, 0, call.target.world().grid()))};
    return place_build(call, moved(copied->build, motion, lattice), copied->traits);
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
    const Result<PlaceBuild> copied = copy_with_traits(call, ids);
    if (!step || !copied) {
        return step ? copied.refusal() : step.refusal();
    }
    step->offset = offset;
    // Making the copies is work, even if they are refused before they come to be a command.
    constexpr std::size_t steps_of_copy = 32;
    call.target.charge(steps_of_copy * std::min(copied->build.size() * static_cast<std::size_t>(std::max(count, 0)),
                                                max_objects_per_command));
    return place_build(call, repeated(copied->build, *step, count, call.target.world().lattice()), copied->traits);
}

Reply blueprints(const Call& call) {
    call.fields.finish();
    const World& world = call.target.world();
    Json list = Json::array();
    for (const auto& [name, blueprint] : world.blueprints()) {
        const BlueprintSummary summary = call.target.blueprint_summary(name);
        list.push_back({{"name", name},
                        {"author", to_json(blueprint.author, world)},
                        {"count", summary.count},
                        {"size", to_json(summary.size)}});
    }
    return Json{{"blueprints", list}};
}

}  // namespace

std::span<const Operation> copy_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"copy", copy, player_edit, "Copies objects to the asker's clipboard.", "count: integer"},
        {"paste", paste, player_edit, "Places a copy of the clipboard or of a blueprint.", "ids: ids"},
        {"duplicate", duplicate, player_edit, "Places a copy of objects, by default beside them toward +x.",
         "ids: ids"},
        {"repeat", repeat, player_edit,
         "Places copies, each `offset` from the last and turned `degrees` more about the pivot.", "ids: ids"},
        {"save_blueprint", plain<SaveBlueprint>, player_edit, "Keeps a copy of objects in the world, under a name."},
        {"remove_blueprint", plain<RemoveBlueprint>, player_edit, "Removes a blueprint."},
        {"blueprints", blueprints, read_only, "Lists the world's blueprints.", "blueprints: blueprints"},
    });
    return table;
}

}  // namespace trowel::script
