#include "rules/footing.hpp"
#include "rules/targets.hpp"
#include "script/reading.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/free_pieces.hpp>
#include <trowel/tools/queries.hpp>
#include <trowel/world/names.hpp>

// The operations that change nothing.
namespace trowel::script {
namespace {

Json id_or_null(ObjectId id) {
    return id == ObjectId::none ? nullptr : Json(id);
}

/// Throws `BadValue` for a query's refusal, which is always of a bad value.
template <class Found>
Found found_by(Result<Found> result) {
    if (!result) {
        throw BadValue(result.refusal().detail);
    }
    return std::move(*result);
}

Reply aim_part(const Call& call) {
    const Ray ray = read_ray(call.fields);
    Solid solid = Part().solid;
    call.fields.read(solid.shape, "shape");
    call.fields.read(solid.size, "size");
    const double increment = read_increment(call.fields);
    call.fields.finish();
    const std::optional<Solid> ghost = found_by(query::aim_part(call.target.world(), ray, solid, increment));
    return Json{{"position", ghost ? to_json(ghost->position) : nullptr},
                {"rotation", ghost ? to_json(ghost->rotation) : nullptr}};
}

Reply aim_piece(const Call& call) {
    const World& world = call.target.world();
    const auto name = call.fields.required<std::string>("piece");
    const Field turns("turns", "Quarter turns about +y, or for a free piece how many times Rotate is pressed.");
    const FreeAimOptions wanted{
        call.fields.optional<int>(turns).value_or(0),
        call.fields.optional<Rotation>({"rotation", "A free piece's rotation before those presses."}),
        call.fields.optional<bool>({"snaps", "If false, a free piece joins no socket and takes no steps."})
            .value_or(true)};
    const Ray ray = read_ray(call.fields);
    call.fields.finish();
    if (const PieceKind* kind = world.grid().kind_named(name); kind != nullptr && kind->form.slot == SlotKind::free) {
        const std::optional<Spot> spot = found_by(query::aim_free_piece(call.target.game(), world, ray, name, wanted));
        return Json{{"position", spot ? to_json(spot->position) : nullptr},
                    {"rotation", spot ? to_json(spot->rotation) : nullptr}};
    }
    const std::optional<Piece> ghost = found_by(
        query::aim_piece(call.target.game(), world, ray, {.name = name, .placement = {.turns = wanted.turns}}));
    return Json{{"cell", ghost ? to_json(ghost->placement.cell) : nullptr},
                {"turns", ghost ? Json(ghost->placement.turns) : nullptr}};
}

Reply piece_at(const Call& call) {
    const auto cell = call.fields.required<Cell>("cell");
    const auto slot = call.fields.required<SlotKind>("slot");
    const int turns = read_turns(call.fields);
    call.fields.finish();
    return Json{{"id", id_or_null(found_by(query::piece_at(call.target.world(), cell, slot, turns)))}};
}

Reply sweep(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    const auto direction = call.fields.required<Vec3>("direction");
    const auto max_distance = call.fields.required<double>("max_distance");
    const Vec3 offset = call.fields.optional<Vec3>("offset").value_or(Vec3{0});
    call.fields.finish();
    const auto contact = found_by(query::sweep(call.target.world(), ids, offset, direction, max_distance));
    return Json{{"distance", contact ? Json(quantize(contact->distance)) : nullptr},
                {"overlapping", contact && contact->overlapping}};
}

Reply drag(const Call& call) {
    const std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    const auto grabbed_point = call.fields.required<Vec3>("grab");
    const Ray pointer = read_ray(call.fields);
    const double increment = read_increment(call.fields);
    call.fields.finish();
    Dragger dragger = found_by(query::grab(call.target.world(), ids, grabbed_point));
    return Json{{"offset", to_json(found_by(query::follow(dragger, pointer, increment)))}};
}

Reply get(const Call& call) {
    const auto id = call.fields.required<ObjectId>("id");
    call.fields.finish();
    const World& world = call.target.world();
    if (world.areas().contains(id)) {
        return Json{{"area", to_json(world.areas().at(id), world)}};
    }
    const std::optional<Object> object = world.object_now(id);
    if (!object) {
        return no_such_object(id);
    }
    Json fields = to_json(*object, world);
    if (const auto* piece = std::get_if<Piece>(&*object); piece != nullptr && piece->is_free()) {
        constexpr std::uint64_t steps_of_resting = 512;
        call.target.charge(steps_of_resting);
        fields["on"] = id_or_null(resting_on(world, id));
    }
    return Json{{"object", std::move(fields)}};
}

Reply solids(const Call& call) {
    const auto id = call.fields.required<ObjectId>("id");
    call.fields.finish();
    const std::optional<Object> object = call.target.world().object_now(id);
    if (!object) {
        return no_such_object(id);
    }
    Json list = Json::array();
    for (const Solid& solid : call.target.world().solids_of(*object)) {
        list.push_back({{"position", to_json(solid.position)},
                        {"shape", name_of(solid.shape)},
                        {"size", to_json(solid.size)},
                        {"rotation", to_json(solid.rotation)}});
    }
    return Json{{"solids", list}};
}

Reply look(const Call& call) {
    const World& world = call.target.world();
    const Piece wanted{.name = call.fields.required<std::string>("piece"),
                       .variant = call.fields.optional<std::string>("variant").value_or("")};
    const Placement placement = read_placement(call.fields);
    call.fields.finish();
    if (!every_cell.contains(placement.cell) || (placement.spot && !is_within_limits(placement.spot->position))) {
        return past_coordinate_limit();
    }
    if (world.grid().kind_named(wanted.name) == nullptr) {
        return Refusal(Reason::invalid, "No such piece: " + wanted.name);
    }
    const Piece piece = put_down(world, wanted, placement);
    if (piece.is_free() != placement.spot.has_value()) {
        return Refusal(Reason::invalid, "A grid piece takes a cell, and a free piece a position");
    }
    Json parts = Json::array();
    for (const Part& part : world.grid().parts_of(piece, 0)) {
        parts.push_back(to_json(part, world));
    }
    return Json{{"origin", to_json(pose_of(piece, world.lattice()).origin)}, {"parts", parts}};
}

Reply find(const Call& call) {
    const auto low = call.fields.optional<Vec3>("low");
    const auto high = call.fields.optional<Vec3>("high");
    const Bounds box = low || high ? Bounds{call.fields.required<Vec3>("low"), call.fields.required<Vec3>("high")}
                                   : Bounds{Vec3{-query::max_point}, Vec3{query::max_point}};
    const auto name = call.fields.optional<std::string>({"piece", "If given, only pieces of this kind are listed."});
    call.fields.finish();
    const World& world = call.target.world();
    std::vector<ObjectId> ids = found_by(query::find(world, box));
    if (name) {
        constexpr std::uint64_t steps_of_candidate = 8;
        call.target.charge(steps_of_candidate * ids.size());
        std::erase_if(ids, [&](ObjectId id) {
            const std::optional<Piece> piece = world.piece(id);
            return !piece || piece->name != *name;
        });
    }
    return Json{{"ids", ids}};
}

std::optional<Hit> read_and_cast_ray(const Call& call) {
    const Ray ray = read_ray(call.fields);
    call.fields.finish();
    return found_by(query::cast_ray(call.target.world(), ray));
}

Reply cast_ray(const Call& call) {
    const std::optional<Hit> hit = read_and_cast_ray(call);
    if (!hit) {
        return Json{{"hit", nullptr}};
    }
    return Json{{"hit",
                 {{"distance", quantize(hit->distance)},
                  {"point", to_json(quantize(hit->point))},
                  {"normal", to_json(quantize(hit->normal))},
                  {"id", id_or_null(hit->object)}}}};
}

Reply pick(const Call& call) {
    const ObjectId id = read_and_cast_ray(call).value_or(Hit()).object;
    if (id == ObjectId::none) {
        return Json{{"id", nullptr}, {"properties", nullptr}};
    }
    return Json{{"id", id}, {"properties", to_json(common_properties(call.target.world(), {&id, 1}))}};
}

std::vector<ObjectId> read_standing_ids(const Call& call) {
    std::vector<ObjectId> ids = read_id_or_ids(call.fields);
    call.fields.finish();
    return found_by(checked_targets(call.target.world(), std::move(ids)));
}

Reply properties(const Call& call) {
    return Json{{"properties", to_json(common_properties(call.target.world(), read_standing_ids(call)))}};
}

Reply bounds(const Call& call) {
    Bounds all;
    for (const ObjectId id : read_standing_ids(call)) {
        all.include(call.target.world().bounds(id));
    }
    return to_json(Bounds{quantize(all.low), quantize(all.high)});
}

Reply neighbors(const Call& call) {
    const auto id = call.fields.required<ObjectId>("id");
    const Field gap_field("gap", "How far apart the bounds may be. By default they touch.");
    const double gap = call.fields.optional<double>(gap_field).value_or(0);
    call.fields.finish();
    const World& world = call.target.world();
    if (!world.stands(id)) {
        return not_standing(world, id);
    }
    if (gap < 0 || gap > max_part_size) {
        return Refusal(Reason::invalid, "A gap must be from 0 to 2048");
    }
    std::vector<ObjectId> ids = found_by(query::find(world, world.bounds(id).grown(gap + touch_tolerance)));
    std::erase(ids, id);
    return Json{{"ids", ids}};
}

Reply areas_at(const Call& call) {
    const auto position = call.fields.required<Vec3>("position");
    check_point(call.fields, position, "position");
    call.fields.finish();
    const World& world = call.target.world();
    const Bounds point{position, position};
    Json ids = Json::array();
    for (const auto& [id, area] : world.areas_near(point)) {
        if (area.holds(point, world.lattice())) {
            ids.push_back(id);
        }
    }
    return Json{{"ids", ids}};
}

Reply stats(const Call& call) {
    call.fields.finish();
    const World& world = call.target.world();
    return Json{{"parts", world.part_count()}, {"pieces", world.piece_count()}, {"stored", world.stored_count()}};
}

}  // namespace

std::span<const Operation> query_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"aim_part", aim_part, read_only, "Lays a ghost against the face that a ray meets.",
         "position: vector?, rotation: quaternion?"},
        {"aim_piece", aim_piece, read_only,
         "Finds where a piece goes for the slot, the face or the socket that a ray points to.",
         "cell?: vector?, turns?: integer?, position?: vector?, rotation?: quaternion?"},
        {"piece_at", piece_at, read_only, "Finds the piece in a slot.", "id: id?"},
        {"sweep", sweep, read_only, "Finds how far objects can move before they touch something.",
         "distance: number?, overlapping: boolean"},
        {"drag", drag, read_only, "Finds where dragged objects would rest.", "offset: vector"},
        {"get", get, read_only, "Reads an object or an area.", "object?: object, area?: area"},
        {"solids", solids, read_only, "Lists the solids that an object collides as.", "solids: solids"},
        {"look", look, read_only, "Lists the parts that a piece is drawn as.", "origin: vector, parts: parts"},
        {"find", find, read_only, "Lists the objects that stand, or those whose bounds meet a box.", "ids: ids"},
        {"cast_ray", cast_ray, read_only, "Finds what a ray meets first.", "hit: hit?"},
        {"pick", pick, read_only, "Reads the properties of the object that a ray meets.",
         "id: id?, properties: properties?"},
        {"properties", properties, read_only, "Reads the properties that objects agree on.", "properties: properties"},
        {"bounds", bounds, read_only, "Finds the box that holds objects.", "low: vector, high: vector"},
        {"neighbors", neighbors, read_only, "Lists the other objects whose bounds touch an object's.", "ids: ids"},
        {"areas_at", areas_at, read_only, "Lists the areas that hold a point.", "ids: ids"},
        {"stats", stats, read_only, "Counts the objects.", "parts: integer, pieces: integer, stored: integer"},
    });
    return table;
}

}  // namespace trowel::script
