#include "values.hpp"

#include "base/text.hpp"

#include <trowel/tools/queries.hpp>
#include <trowel/world/names.hpp>

namespace trowel::c {
namespace {

static_assert(max_name_bytes < TROWEL_NAME_SIZE && max_trait_bytes < TROWEL_TEXT_SIZE);
static_assert(max_guests == TROWEL_MAX_GUESTS);
static_assert(TROWEL_TRUSS == static_cast<int>(Shape::truss) && TROWEL_CLOSED == static_cast<int>(Access::closed));

/// Into a field that is all zeros.
void write_text(std::span<char> field, const std::string& text) {
    shortened(text, field.size() - 1).copy(field.data(), field.size() - 1);
}

/// It need not end with a zero, and is then too long for whatever judges it.
std::string text_in(std::span<const char> field) {
    return {field.begin(), std::ranges::find(field, '\0')};
}

}  // namespace

trowel_id to_c(ObjectId id) {
    return static_cast<trowel_id>(id);
}

trowel_player to_c(PlayerId player) {
    return static_cast<trowel_player>(player);
}

trowel_vec3 to_c(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

trowel_spot to_c(const Spot& spot) {
    const Quaternion turn = spot.rotation.quaternion();
    return {to_c(spot.position), {turn.x, turn.y, turn.z, turn.w}};
}

trowel_solid to_c(const Solid& solid) {
    return {to_c(solid.position), to_c(solid.size), to_c(solid.spot()).rotation, static_cast<int>(solid.shape)};
}

trowel_part to_c(const Part& part) {
    trowel_part made{};
    made.solid = to_c(part.solid);
    made.transparency = part.transparency;
    made.reflectance = part.reflectance;
    made.color = part.color.rgb();
    made.material = static_cast<int>(part.material);
    made.is_anchored = to_flag(part.anchored);
    made.is_protected = to_flag(part.is_protected);
    made.collides = to_flag(part.collides);
    write_text(made.name, part.name);
    return made;
}

trowel_piece to_c(const Piece& piece, const Lattice& lattice) {
    trowel_piece made{};
    write_text(made.name, piece.name);
    write_text(made.variant, piece.variant);
    made.cell = {piece.placement.cell.x, piece.placement.cell.y, piece.placement.cell.z};
    made.turns = piece.placement.turns;
    made.origin = to_c(pose_of(piece, lattice).origin);
    made.swing = piece.swing;
    made.is_stored = to_flag(piece.storage.has_value());
    made.storage = to_c(piece.storage.value_or(PlayerId::none));
    return made;
}

trowel_object to_c(ObjectId id, const Object& object, const Lattice& lattice) {
    trowel_object made{};
    made.id = to_c(id);
    made.placed_by = to_c(placer_of(object));
    made.group = static_cast<std::uint32_t>(group_of(object));
    if (const auto* piece = std::get_if<Piece>(&object)) {
        made.is_piece = 1;
        made.piece = to_c(*piece, lattice);
    } else {
        made.part = to_c(std::get<Part>(object));
    }
    return made;
}

trowel_area to_c(const Area& area) {
    trowel_area made{};
    made.position = to_c(area.position);
    made.radius = area.radius;
    made.size_x = 2 * area.half_size.x;
    made.size_z = 2 * area.half_size.y;
    made.marker = to_c(area.marker);
    made.access = static_cast<int>(area.access);
    made.has_levels = to_flag(area.levels.has_value());
    made.low_level = area.levels.value_or(Levels()).low;
    made.high_level = area.levels.value_or(Levels()).high;
    made.owner = to_c(area.owner);
    for (const PlayerId guest : area.guests) {
        made.guests[made.guest_count++] = to_c(guest);
    }
    return made;
}

trowel_holder to_c(const Holder& holder) {
    return holder.kind == Holder::Kind::player ? trowel_holder{static_cast<trowel_player>(holder.id), 0}
                                               : trowel_holder{0, holder.id};
}

trowel_trait to_c(const TraitValue& value) {
    trowel_trait made{};
    if (const auto* text = std::get_if<std::string>(&value)) {
        made.is_text = 1;
        write_text(made.text, *text);
    } else {
        made.number = std::get<std::int64_t>(value);
    }
    return made;
}

trowel_hit to_c(const Hit& hit) {
    return {hit.distance, to_c(hit.point), to_c(hit.normal), to_c(hit.object)};
}

trowel_bounds to_c(const Bounds& bounds) {
    return {to_c(bounds.low), to_c(bounds.high)};
}

Vec3 from_c(const trowel_vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Cell from_c(const trowel_cell& cell) {
    // Just past any lattice is as far out of bounds as anything, and leaves room to add a footprint.
    return glm::clamp(Cell{cell.x, cell.y, cell.z}, -2 * furthest_cell, 2 * furthest_cell);
}

Ray from_c(const trowel_ray& ray) {
    return {from_c(ray.origin), from_c(ray.direction)};
}

Spot from_c(const trowel_spot& spot) {
    const auto [x, y, z, w] = spot.rotation;
    const std::optional<Rotation> rotation = Rotation::from_quaternion({w, x, y, z});
    require(rotation.has_value(), "A rotation must be finite, and not all zeros");
    return {from_c(spot.position), rotation.value_or(Rotation())};
}

Solid from_c(const trowel_solid& solid) {
    const Spot spot = from_c(trowel_spot{solid.position, solid.rotation});
    return {given_choice<Shape>(solid.shape, shape_count, "shape"), spot.position, from_c(solid.size), spot.rotation};
}

Part from_c(const trowel_part& part) {
    return {.solid = from_c(part.solid),
            .material = given_choice<Material>(part.material, material_count, "material"),
            .color = Color::from_rgb(part.color),
            .transparency = part.transparency,
            .reflectance = part.reflectance,
            .anchored = part.is_anchored != 0,
            .is_protected = part.is_protected != 0,
            .collides = part.collides != 0,
            .name = text_in(part.name)};
}

Piece from_c(const trowel_piece& piece) {
    return {.name = text_in(piece.name),
            .placement = {from_c(piece.cell), given_turns(piece.turns)},
            .variant = text_in(piece.variant)};
}

Area from_c(const trowel_area& area) {
    require(area.guest_count <= max_guests, "An area has at most 64 guests");
    Area made{.position = from_c(area.position),
              .half_size = {area.size_x / 2, area.size_z / 2},
              .radius = area.radius,
              .access = given_choice<Access>(area.access, access_count, "access"),
              .owner = PlayerId{area.owner},
              .marker = ObjectId{area.marker}};
    if (area.has_levels != 0) {
        made.levels = {area.low_level, area.high_level};
    }
    for (const trowel_player guest : std::span(area.guests, area.guest_count)) {
        made.guests.push_back(PlayerId{guest});
    }
    return made;
}

TraitKey from_c(const trowel_holder& holder, const char* name) {
    require(holder.player == 0 || holder.object == 0, "A trait is on a player or an object, not both");
    TraitKey key{.name = std::string(given_text(name, "name"))};
    if (holder.player != 0) {
        key.holder = Holder::of(PlayerId{holder.player});
    } else if (holder.object != 0) {
        key.holder = Holder::of(ObjectId{holder.object});
    }
    return key;
}

std::optional<TraitValue> from_c(const trowel_trait* trait) {
    if (trait == nullptr) {
        return std::nullopt;
    }
    return trait->is_text != 0 ? TraitValue(text_in(trait->text)) : TraitValue(trait->number);
}

AttachmentValue from_c(const trowel_attachment_field& field) {
    switch (field.type) {
    case TROWEL_FIELD_FLAG:
        return field.number != 0;
    case TROWEL_FIELD_NUMBER:
        return field.number;
    case TROWEL_FIELD_TEXT:
        return std::string(given_text(field.text, "field's text"));
    case TROWEL_FIELD_NUMBERS: {
        const std::span<const double> numbers = given_list(field.numbers, field.count, "field's list of numbers");
        return std::vector(numbers.begin(), numbers.end());
    }
    default:
        throw std::invalid_argument("No such type of field: " + std::to_string(field.type));
    }
}

Holder given_holder(const trowel_holder& holder, const char* team, const World& world) {
    if (team == nullptr) {
        return from_c(holder, "").holder;
    }
    require(holder.player == 0 && holder.object == 0, "A team's trait is on no player or object");
    return Holder::of(given_team(team, world));
}

const PieceKind& given_kind(const char* name, const Grid& grid) {
    const PieceKind* kind = grid.kind_named(given_text(name, "name"));
    if (kind == nullptr) {
        throw std::invalid_argument(std::string("No such piece: ") + name);
    }
    return *kind;
}

TeamId given_team(const char* name, const World& world) {
    const TeamId team = name != nullptr ? team_id(name) : TeamId::none;
    require(name == nullptr || world.team(team) != nullptr, "The game has no such team");
    return team;
}

std::vector<ObjectId> given_ids(const trowel_id* ids, std::size_t count) {
    std::vector<ObjectId> made;
    for (const trowel_id id : given_list(ids, count, "list of ids")) {
        made.push_back(ObjectId{id});
    }
    return made;
}

Vec3 given_point(const trowel_vec3& point, const char* name) {
    if (const std::optional<Refusal> refusal = query::check_point(from_c(point), name)) {
        throw std::invalid_argument(refusal->detail);
    }
    return from_c(point);
}

int given_turns(std::int32_t turns) {
    require(turns >= 0 && turns <= 3, "The turns must be from 0 to 3");
    return turns;
}

std::optional<Vec3> given_place(const trowel_vec3* point) {
    require(point == nullptr || is_within_limits(from_c(*point)), "A coordinate must be within 100,000");
    return point != nullptr ? std::optional(from_c(*point)) : std::nullopt;
}

}  // namespace trowel::c

trowel_part trowel_default_part() {
    return trowel::c::to_c(trowel::Part());
}

const char* trowel_material_name(int32_t material) {
    const bool is_known = material >= 0 && material < trowel::material_count;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): each name is a whole literal.
    return is_known ? name_of(static_cast<trowel::Material>(material)).data() : nullptr;
}
