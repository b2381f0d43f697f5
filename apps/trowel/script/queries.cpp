#include "formats/json/grid.hpp"
#include "formats/json/parts.hpp"
#include "script/operations.hpp"

#include <trowel/tools/dragger.hpp>
#include <trowel/tools/ghost.hpp>
#include <trowel/tools/slot_aim.hpp>
#include <trowel/world/names.hpp>

#include <algorithm>

// The operations that change nothing.
namespace trowel::app::operations {
namespace {

/// A query may start outside the world and cross all of it.
constexpr double query_limit = 10 * max_coordinate;
constexpr double aim_distance = 4 * query_limit;

Vec3 checked_point(json::Fields& fields, const char* name, const Vec3& point) {
    if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > query_limit) {
        fields.reject(std::string("The ") + name + " must be within 1000000 either way");
    }
    return point;
}

Vec3 read_point(json::Fields& fields, const char* name) {
    return checked_point(fields, name, fields.required<Vec3>(name));
}

Vec3 read_direction(json::Fields& fields) {
    const auto direction = direction_of(fields.required<Vec3>("direction"));
    if (!direction) {
        fields.reject("A direction must not be zero");
    }
    return direction.value_or(up);
}

Ray read_ray(json::Fields& fields) {
    return {read_point(fields, "origin"), read_direction(fields)};
}

double read_increment(json::Fields& fields) {
    const double increment = fields.optional<double>("increment").value_or(default_increment);
    if (const auto flaw = find_increment_flaw(increment)) {
        fields.reject(std::string(*flaw));
    }
    return increment;
}

std::vector<ObjectId> read_ids(const Call& call) {
    auto ids = call.fields.required<std::vector<ObjectId>>("ids");
    const Result<std::vector<ObjectId>> checked = checked_targets(call.room.world(), std::move(ids));
    if (!checked) {
        call.fields.reject(checked.refusal().detail);
        return {};
    }
    return *checked;
}

}  // namespace

Reply aim_part(const Call& call) {
    const Ray ray = read_ray(call.fields);
    Part part;
    part.solid.shape = call.fields.named("shape", shape_named, part.solid.shape);
    part.solid.size = call.fields.optional<Vec3>("size").value_or(part.solid.size);
    const double increment = read_increment(call.fields);
    call.fields.finish();
    if (const auto flaw = find_flaw(part)) {
        return Refusal(Reason::invalid, *flaw);
    }
    const std::optional<Hit> hit = Surroundings(call.room.world()).cast_ray(ray, aim_distance);
    if (!hit) {
        return json::Value{{"position", nullptr}, {"rotation", nullptr}};
    }
    const Solid ghost = place_ghost(part.solid, *hit, increment);
    return json::Value{{"position", json::to_json(ghost.position)}, {"rotation", json::to_json(ghost.rotation)}};
}

Reply aim_piece(const Call& call) {
    const auto name = call.fields.required<std::string>("piece");
    const Ray ray = read_ray(call.fields);
    const int turns = read_turns(call.fields);
    call.fields.finish();
    const World& world = call.room.world();
    const PieceKind* kind = world.grid().kind_named(name);
    if (kind == nullptr) {
        return Refusal(Reason::invalid, "No such piece: " + name);
    }
    const std::optional<Hit> hit = Surroundings(world).cast_ray(ray, aim_distance);
    if (!hit) {
        return json::Value{{"cell", nullptr}, {"turns", nullptr}};
    }
    const Placement placement = trowel::aim_piece(call.room.game(), world, *kind, *hit, turns);
    return json::Value{{"cell", json::to_json(placement.cell)}, {"turns", placement.turns}};
}

Reply sweep(const Call& call) {
    const std::vector<ObjectId> ids = read_ids(call);
    const Vec3 direction = read_direction(call.fields);
    const auto max_distance = call.fields.required<double>("max_distance");
    const Vec3 offset = checked_point(call.fields, "offset", call.fields.optional<Vec3>("offset").value_or(Vec3{0}));
    call.fields.finish();
    const World& world = call.room.world();
    const std::optional<Cluster> cluster = world.cluster(ids);
    if (!cluster || max_distance < 0) {
        return Refusal(Reason::invalid, "The max_distance must not be negative");
    }
    const auto contact = Surroundings(world, ids).sweep(*cluster, offset, direction, max_distance);
    return json::Value{{"distance", contact ? json::Value(to_grain(contact->distance)) : nullptr},
                       {"overlapping", contact && contact->overlapping}};
}

Reply drag(const Call& call) {
    std::vector<ObjectId> ids = read_ids(call);
    const Vec3 grabbed_point = read_point(call.fields, "grab");
    const Ray pointer = read_ray(call.fields);
    const DragOptions options{read_increment(call.fields), aim_distance};
    call.fields.finish();
    std::optional<Dragger> dragger = Dragger::grab(call.room.world(), std::move(ids), grabbed_point);
    return json::Value{{"offset", dragger ? json::to_json(dragger->follow(pointer, options)) : nullptr}};
}

Reply get(const Call& call) {
    const auto id = call.fields.required<ObjectId>("id");
    call.fields.finish();
    const World& world = call.room.world();
    if (world.areas().contains(id)) {
        return json::Value{{"area", json::to_json(world.areas().at(id), world)}};
    }
    const std::optional<Object> object = world.object(id);
    if (!object) {
        return no_such_object(id);
    }
    json::Value fields = std::visit([](const auto& either) { return json::to_json(either); }, *object);
    fields["placed_by"] = json::to_json(placer_of(*object), world);
    return json::Value{{"object", fields}};
}

Reply stats(const Call& call) {
    call.fields.finish();
    const World& world = call.room.world();
    return json::Value{
        {"parts", world.part_count()}, {"pieces", world.piece_count()}, {"stored", world.stored_count()}};
}

}  // namespace trowel::app::operations
