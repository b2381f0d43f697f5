#include "formats/json/grid.hpp"
#include "formats/json/parts.hpp"
#include "formats/json/records.hpp"
#include "formats/script/reading.hpp"
#include "rules/footing.hpp"
#include "rules/targets.hpp"
#include "world/finding.hpp"
#include "world/grains.hpp"

#include <trowel/tools/dragger.hpp>
#include <trowel/tools/ghost.hpp>
#include <trowel/tools/slot_aim.hpp>
#include <trowel/world/names.hpp>

// The operations that change nothing.
namespace trowel::script::operations {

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
    const std::optional<Hit> hit = Surroundings(call.venue.world()).cast_ray(ray, aim_distance);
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
    const World& world = call.venue.world();
    const PieceKind* kind = world.grid().kind_named(name);
    if (kind == nullptr) {
        return Refusal(Reason::invalid, "No such piece: " + name);
    }
    const std::optional<Hit> hit = Surroundings(world).cast_ray(ray, aim_distance);
    if (!hit) {
        return json::Value{{"cell", nullptr}, {"turns", nullptr}};
    }
    const Placement placement = trowel::aim_piece(call.venue.game(), world, *kind, *hit, turns);
    return json::Value{{"cell", json::to_json(placement.cell)}, {"turns", placement.turns}};
}

Reply sweep(const Call& call) {
    const std::vector<ObjectId> ids = read_standing_ids(call);
    const Vec3 direction = read_direction(call.fields);
    const auto max_distance = call.fields.required<double>("max_distance");
    const Vec3 offset = checked_point(call.fields, "offset", call.fields.optional<Vec3>("offset").value_or(Vec3{0}));
    call.fields.finish();
    const World& world = call.venue.world();
    const std::optional<Cluster> cluster = world.cluster(ids);
    if (!cluster || max_distance < 0) {
        return Refusal(Reason::invalid, "The max_distance must not be negative");
    }
    const auto contact = Surroundings(world, ids).sweep(*cluster, offset, direction, max_distance);
    return json::Value{{"distance", contact ? json::Value(to_grain(contact->distance)) : nullptr},
                       {"overlapping", contact && contact->overlapping}};
}

Reply drag(const Call& call) {
    std::vector<ObjectId> ids = read_standing_ids(call);
    const Vec3 grabbed_point = read_point(call.fields, "grab");
    const Ray pointer = read_ray(call.fields);
    const DragOptions options{read_increment(call.fields), aim_distance};
    call.fields.finish();
    std::optional<Dragger> dragger = Dragger::grab(call.venue.world(), std::move(ids), grabbed_point);
    return json::Value{{"offset", dragger ? json::to_json(dragger->follow(pointer, options)) : nullptr}};
}

Reply get(const Call& call) {
    const auto id = call.fields.required<ObjectId>("id");
    call.fields.finish();
    const World& world = call.venue.world();
    if (world.areas().contains(id)) {
        return json::Value{{"area", json::to_json(world.areas().at(id), world)}};
    }
    const std::optional<Object> object = world.object_now(id);
    if (!object) {
        return no_such_object(id);
    }
    return json::Value{{"object", json::description_of(*object, world)}};
}

Reply solids(const Call& call) {
    const auto id = call.fields.required<ObjectId>("id");
    call.fields.finish();
    const std::optional<Object> object = call.venue.world().object_now(id);
    if (!object) {
        return no_such_object(id);
    }
    json::Value list = json::Value::array();
    for (const Solid& solid : call.venue.world().solids_of(*object)) {
        list.push_back({{"position", json::to_json(solid.position)},
                        {"shape", name_of(solid.shape)},
                        {"size", json::to_json(solid.size)},
                        {"rotation", json::to_json(solid.rotation)}});
    }
    return json::Value{{"solids", list}};
}

Reply look(const Call& call) {
    const World& world = call.venue.world();
    const Piece wanted{.name = call.fields.required<std::string>("piece"),
                       .variant = call.fields.optional<std::string>("variant").value_or("")};
    const Placement placement{call.fields.required<Cell>("cell"), read_turns(call.fields)};
    call.fields.finish();
    if (!every_cell.contains(placement.cell)) {
        return past_coordinate_limit();
    }
    if (world.grid().kind_named(wanted.name) == nullptr) {
        return Refusal(Reason::invalid, "No such piece: " + wanted.name);
    }
    const Piece piece = put_down(world, wanted, placement);
    json::Value parts = json::Value::array();
    for (const Part& part : world.grid().parts_of(piece, 0)) {
        parts.push_back(json::to_json(part));
    }
    return json::Value{{"origin", json::to_json(pose_of(piece, world.lattice()).origin)}, {"parts", parts}};
}

Reply find(const Call& call) {
    const bool is_bounded = call.fields.has("low") || call.fields.has("high");
    const Bounds box = is_bounded ? Bounds{read_point(call.fields, "low"), read_point(call.fields, "high")}
                                  : Bounds{Vec3{-query_limit}, Vec3{query_limit}};
    call.fields.finish();
    return json::Value{{"ids", objects_meeting(call.venue.world(), box)}};
}

Reply cast_ray(const Call& call) {
    const Ray ray = read_ray(call.fields);
    call.fields.finish();
    const std::optional<Hit> hit = Surroundings(call.venue.world()).cast_ray(ray, aim_distance);
    if (!hit) {
        return json::Value{{"hit", nullptr}};
    }
    return json::Value{{"hit",
                        {{"distance", to_grain(hit->distance)},
                         {"point", json::to_json(to_grain(hit->point))},
                         {"normal", json::to_json(to_grain(hit->normal))},
                         {"id", hit->object == ObjectId::none ? nullptr : json::Value(hit->object)}}}};
}

Reply pick(const Call& call) {
    const Ray ray = read_ray(call.fields);
    call.fields.finish();
    const World& world = call.venue.world();
    const ObjectId id = Surroundings(world).cast_ray(ray, aim_distance).value_or(Hit()).object;
    if (id == ObjectId::none) {
        return json::Value{{"id", nullptr}, {"properties", nullptr}};
    }
    return json::Value{{"id", id}, {"properties", json::to_json(common_properties(world, {&id, 1}))}};
}

Reply select(const Call& call) {
    std::vector<ObjectId> ids = read_standing_ids(call);
    call.fields.finish();
    return json::Value{{"ids", call.venue.world().with_groups(std::move(ids))}};
}

Reply properties(const Call& call) {
    const std::vector<ObjectId> ids = read_standing_ids(call);
    call.fields.finish();
    return json::Value{{"properties", json::to_json(common_properties(call.venue.world(), ids))}};
}

Reply stats(const Call& call) {
    call.fields.finish();
    const World& world = call.venue.world();
    return json::Value{
        {"parts", world.part_count()}, {"pieces", world.piece_count()}, {"stored", world.stored_count()}};
}

}  // namespace trowel::script::operations
