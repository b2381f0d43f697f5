#include "script/records.hpp"

#include "rules/part_change.hpp"
#include "world/built_in_attachments.hpp"
#include "world/group_paths.hpp"

#include <trowel/world/names.hpp>

#include <cmath>

namespace trowel::script {
namespace {

/// A rotation's components count in these.
constexpr double rotation_grain = 0x1p-30;

/// Its own components, at their own length, in just enough digits to tell them. A quarter turn is [0, 1, 0, 1].
Json exact_json(const Rotation& rotation) {
    Json numbers = Json::array();
    for (const std::int32_t component : rotation.components()) {
        numbers.push_back(std::nearbyint(component * rotation_grain * 1e10) / 1e10);
    }
    return numbers;
}

/// Normalising could change its last bits. One that somebody has typed is read as usual.
Rotation read_exact_rotation(Fields& fields, const char* name) {
    const Quaternion given = fields.optional<Quaternion>(name).value_or(Rotation().quaternion());
    const Rotation usual = Rotation::from_quaternion(given).value_or(Rotation());
    if (usual.is_axis_aligned() || glm::length(given) > 1.5) {
        return usual;
    }
    const auto whole = [](double number) { return static_cast<std::int32_t>(std::nearbyint(number / rotation_grain)); };
    return Rotation::from_components({whole(given.x), whole(given.y), whole(given.z), whole(given.w)}).value_or(usual);
}

Json json_of_attachments(const Attachments& attachments) {
    Json all = Json::object();
    for (const auto& [name, attachment] : without_built_in(attachments)) {
        Json& fields = all[name] = Json::object();
        for (const auto& [key, value] : attachment) {
            fields[key] = std::visit([](const auto& either) { return Json(either); }, value);
        }
    }
    return all;
}

template <class Member>
Json json_of_member(const Member& member, const World& world) {
    if constexpr (NamedEnum<Member>) {
        return name_of(member);
    } else if constexpr (Is<Member, Color>) {
        return text_of(member);
    } else if constexpr (Is<Member, Attachments>) {
        return json_of_attachments(member);
    } else if constexpr (Is<Member, Vec3> || Is<Member, Cell> || Is<Member, Rotation>) {
        return to_json(member);
    } else if constexpr (Is<Member, PlayerId> || Is<Member, TeamId>) {
        return to_json(member, world);
    } else if constexpr (Is<Member, std::vector<PlayerId>>) {
        Json names = Json::array();
        for (const PlayerId player : member) {
            names.push_back(to_json(player, world));
        }
        return names;
    } else if constexpr (Is<Member, std::optional<Levels>>) {
        return member ? Json{member->low, member->high} : nullptr;
    } else if constexpr (std::is_scalar_v<Member> || Is<Member, std::string>) {
        return member;
    } else {
        throw std::logic_error("A field of this type has no JSON, so it must be custom");
    }
}

enum class Scope : std::uint8_t { edit, record };

/// Attachments are left out where there are none, so that an object without them is written as it always was.
Json described_fields(const Described auto& record, const World& world, Scope scope) {
    Json fields = Json::object();
    describe(record, [&](const auto& member, const Field& field) {
        if (!field.is_custom && (!field.is_record_only || scope == Scope::record)) {
            if (Json value = json_of_member(member, world); !value.is_object() || !value.empty()) {
                fields[field.name] = std::move(value);
            }
        }
    });
    return fields;
}

/// The fields that are required, or differ from their defaults.
template <Described Record>
Json unusual_fields(const Record& record, const World& world) {
    static const Json defaults = described_fields(Record(), World(), Scope::record);
    Json fields = described_fields(record, world, Scope::record);
    describe(record, [&](const auto& /*member*/, const Field& field) {
        if (!field.is_required && defaults.contains(field.name) && fields[field.name] == defaults[field.name]) {
            fields.erase(field.name);
        }
    });
    return fields;
}

bool is_light_or_sign(const std::string& property) {
    return property == "light" || property == "sign";
}

/// A point light has no use for the fields of a spot, and few spots are surface lights.
void drop_unused_light_fields(Json& light) {
    const bool is_point = light.contains("angle") && light["angle"] == 0;
    if (is_point) {
        light.erase("angle");
        light.erase("face");
    }
    if (is_point || !light.value("surface", false)) {
        light.erase("surface");
    }
}

void add_sign(const std::optional<Sign>& sign, const World& world, Json& fields) {
    if (sign) {
        fields["sign"] = described_fields(*sign, world, Scope::edit);
    }
}

void add_light_and_sign(const Part& part, const World& world, Json& fields) {
    if (const std::optional<Light> light = light_of(part)) {
        drop_unused_light_fields(fields["light"] = described_fields(*light, world, Scope::edit));
    }
    add_sign(sign_of(part), world, fields);
}

/// From the outermost in, and only if there is more to say than `group` does.
void add_group_path(const GroupPath& path, Json& fields) {
    for (std::size_t depth = 1; depth <= path.depth(); ++depth) {
        fields["groups"].push_back({{"group", path.first(depth).id()}, {"name", path.first(depth).name()}});
    }
}

Json record_fields(const Part& part, const World& world, const Grid& /*grid*/) {
    Json fields = unusual_fields(part, world);
    add_light_and_sign(part, world, fields);
    add_group_path(detailed_path_of(part), fields);
    if (fields.contains("rotation")) {
        fields["rotation"] = exact_json(part.solid.rotation);
    }
    if (part.put_at) {
        fields["put_position"] = to_json(part.put_at->position);
        fields["put_rotation"] = exact_json(part.put_at->rotation);
    }
    return fields;
}

/// A free piece has a position and a rotation in place of its cell and its turns.
void replace_cell_with_spot(const Spot& spot, Json rotation, Json& fields) {
    fields.erase("cell");
    fields.erase("turns");
    fields["position"] = to_json(spot.position);
    fields["rotation"] = std::move(rotation);
}

Json record_fields(const Piece& piece, const World& world, const Grid& grid) {
    Json fields = unusual_fields(piece, world);
    add_sign(sign_in(piece.attachments), world, fields);
    add_group_path(detailed_path_of(piece), fields);
    if (const std::optional<Spot>& spot = piece.placement.spot) {
        replace_cell_with_spot(*spot, exact_json(spot->rotation), fields);
    }
    if (const PieceKind* kind = grid.kind_named(piece.name); kind == nullptr || kind->form != piece.form) {
        fields["slot"] = name_of(piece.form.slot);
        fields["cells"] = to_json(piece.form.size);
    }
    if (piece.storage) {
        fields["stored"] = true;
        fields["storage"] = to_json(*piece.storage, world);
        fields["storage_team"] = to_json(piece.storage_team, world);
    }
    return fields;
}

Json json_of_piece(const Piece& piece, const World& world) {
    Json fields = described_fields(piece, world, Scope::edit);
    if (const std::optional<Spot>& spot = piece.placement.spot) {
        replace_cell_with_spot(*spot, to_json(spot->rotation), fields);
    }
    if (piece.variant.empty()) {
        fields["variant"] = nullptr;
    }
    fields["stored"] = piece.storage.has_value();
    add_sign(world.grid().sign_on(piece), world, fields);
    return fields;
}

Json json_of_property(const PropertyValue& value) {
    const auto convert = []<class Kind>(const Kind& either) {
        if constexpr (Is<Kind, Triple>) {
            const auto axis = [](const std::optional<double>& number) { return number ? Json(*number) : Json(); };
            return Json::array({axis(either[0]), axis(either[1]), axis(either[2])});
        } else {
            return Json(either);
        }
    };
    return std::visit(convert, value);
}

void read_record_fields(Fields& fields, Described auto& record) {
    describe(record, [&](auto& member, const Field& field) {
        if (!field.is_custom) {
            fields.read(member, field);
        }
    });
}

template <class Record>
Properties read_given_record(Fields& fields, const Field& field) {
    const std::optional<GivenRecord<Record>> given = fields.optional<GivenRecord<Record>>(field);
    if (fields.gives_null(field.name)) {
        return {{field.name, false}};
    }
    return given ? given->properties : Properties();
}

Properties read_light(Fields& fields) {
    return read_given_record<Light>(fields, {"light", "The light that the part gives, or false for none."});
}

Properties read_sign(Fields& fields) {
    return read_given_record<Sign>(fields, {"sign", "The text on one face, or false for none."});
}

void apply_to_part(const Properties& properties, Fields& fields, Part& part) {
    if (properties.empty()) {
        return;
    }
    const Result<PartChange> change = part_change_of(properties);
    change ? (*change)(part) : fields.reject(change.refusal().detail);
}

void read_light_and_sign(Fields& fields, Part& part) {
    apply_to_part(read_light(fields), fields, part);
    apply_to_part(read_sign(fields), fields, part);
}

void read_group_path(Fields& fields, auto& object) {
    if (const auto path = fields.optional<GroupPath>({"groups", "Each group and its name, from the outermost in."})) {
        put_in_groups(object, *path);
    }
}

void read_extent(Fields& fields, Area& area) {
    const auto radius = fields.optional<double>({"radius", "A circle's. An area has a radius or a size."});
    const auto size = fields.optional<glm::dvec2>({"size", "A box's, along x and z."});
    if (radius && size) {
        fields.reject("Give a radius or a size, not both");
    }
    if (radius || size) {
        area.radius = radius.value_or(0);
        area.half_size = size.value_or(glm::dvec2{0}) / 2.0;
    }
}

Form read_form(Fields& fields, const std::string& name, const Grid& grid) {
    const PieceKind* kind = grid.kind_named(name);
    Form form = kind != nullptr ? kind->form : Form();
    if (kind == nullptr && !fields.has("cells")) {
        fields.reject("No such piece: " + name);
    }
    fields.read(form.slot, "slot");
    fields.read(form.size, "cells");
    return form;
}

}  // namespace

Json to_json(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Json to_json(const Cell& cell) {
    return {cell.x, cell.y, cell.z};
}

Json to_json(const Rotation& rotation) {
    const Quaternion quaternion = rotation.quaternion();
    return {quaternion.x, quaternion.y, quaternion.z, quaternion.w};
}

Json to_json(const std::optional<TraitValue>& value) {
    return value ? std::visit([](const auto& either) { return Json(either); }, *value) : nullptr;
}

Json to_json(const Properties& properties) {
    Json fields = Json::object();
    for (const auto& [name, value] : properties) {
        // The fields of a light or a sign make one object, and a part that has none has no such property.
        if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
            fields[name.substr(0, dot)][name.substr(dot + 1)] = json_of_property(value);
        } else if (!is_light_or_sign(name)) {
            fields[name] = json_of_property(value);
        }
    }
    if (fields.contains("light")) {
        drop_unused_light_fields(fields["light"]);
    }
    return fields;
}

Json to_json(PlayerId player, const World& world) {
    const auto found = world.players().find(player);
    return found == world.players().end() ? nullptr : Json(found->second.name);
}

Json to_json(TeamId team, const World& world) {
    return team == TeamId::none ? nullptr : Json(name_of_team(team, world));
}

Json to_json(const Traits& traits) {
    Json fields = Json::object();
    // Inserting by name would search all the names before it.
    for (const auto& [name, value] : traits) {
        fields.get_ref<Json::object_t&>().emplace_back(name, to_json(value));
    }
    return fields;
}

Json to_json(const Bounds& bounds) {
    return {{"low", to_json(bounds.low)}, {"high", to_json(bounds.high)}};
}

Json to_json(const Part& part, const World& world) {
    Json fields = described_fields(part, world, Scope::edit);
    add_light_and_sign(part, world, fields);
    return fields;
}

Json to_json(const Area& area, const World& world) {
    Json fields = described_fields(area, world, Scope::edit);
    if (area.team == TeamId::none) {
        fields.erase("team");
    }
    if (area.radius > 0) {
        fields["radius"] = area.radius;
    } else {
        fields["size"] = {2 * area.half_size.x, 2 * area.half_size.y};
    }
    return fields;
}

Json to_json(const Object& object, const World& world) {
    const auto* piece = std::get_if<Piece>(&object);
    Json fields = piece != nullptr ? json_of_piece(*piece, world) : to_json(std::get<Part>(object), world);
    fields["placed_by"] = to_json(placer_of(object), world);
    if (group_of(object) != GroupId::none) {
        fields["group"] = group_of(object);
    }
    if (piece != nullptr && is_door(object, world.grid())) {
        fields["open"] = piece->swing != 0;
    }
    return fields;
}

Json record_of(const Object& object, const World& world, const Grid& grid) {
    return std::visit([&](const auto& either) { return record_fields(either, world, grid); }, object);
}

Part read_part(Fields& fields) {
    Part part;
    read_fields(fields, part);
    read_light_and_sign(fields, part);
    return part;
}

Area read_area(Fields& fields) {
    Area area;
    read_fields(fields, area);
    fields.require_any({"radius", "size"});
    read_extent(fields, area);
    return area;
}

Area read_area_changes(Fields& fields, Area area) {
    describe(area, [&](auto& member, Field field) {
        field.is_required = false;
        if (!field.is_custom) {
            fields.read(member, field);
        }
    });
    read_extent(fields, area);
    return area;
}

Properties read_properties(Fields& fields) {
    static const Properties kinds = [] {
        Properties all = properties_of(Part());
        all["variant"] = std::string();
        std::erase_if(all, [](const auto& entry) { return is_light_or_sign(entry.first); });
        return all;
    }();
    Properties given;
    for (const auto& entry : kinds) {
        const auto read = [&]<class Kind>(const Kind& /*usual*/) {
            if (std::optional<Kind> value = fields.optional<Kind>(entry.first.c_str())) {
                given[entry.first] = std::move(*value);
            }
        };
        std::visit(read, entry.second);
    }
    given.merge(read_light(fields));
    given.merge(read_sign(fields));
    return given;
}

Holder read_holder(Fields& fields) {
    const auto player = fields.optional<std::string>({"player", "The player who has the trait."});
    const auto team = fields.optional<TeamId>({"team", "The team that has the trait."});
    const auto id = fields.optional<ObjectId>(
        {"id", "The object or area that has the trait. With none of the three, the world has it."});
    if (player && id) {
        fields.reject("Give a player or an id, not both");
    } else if (team && (player || id || team == TeamId::none)) {
        fields.reject("Give a team's name by itself, with no player or id");
    }
    if (player) {
        return Holder::of(fields.player_named(*player));
    }
    if (team) {
        return Holder::of(*team);
    }
    return id ? Holder::of(*id) : Holder();
}

TraitKey read_trait_key(Fields& fields) {
    auto name = fields.required<std::string>("name");
    return {read_holder(fields), std::move(name)};
}

Part read_part_record(Fields& fields) {
    Part part;
    read_record_fields(fields, part);
    read_light_and_sign(fields, part);
    read_group_path(fields, part);
    part.solid.rotation = read_exact_rotation(fields, "rotation");
    const auto put_position = fields.optional<Vec3>("put_position");
    const Rotation put_rotation = read_exact_rotation(fields, "put_rotation");
    if (put_position) {
        part.put_at = {*put_position, put_rotation};
    } else if (fields.has("put_rotation")) {
        fields.require_any({"put_position"});
    }
    return part;
}

Piece read_piece_record(Fields& fields, const Grid& grid) {
    Piece piece;
    describe(piece, [&](auto& member, Field field) {
        field.is_required = field.is_required && std::string_view(field.name) != "cell";
        if (!field.is_custom) {
            fields.read(member, field);
        }
    });
    fields.require_any({"cell", "position"});
    const auto position = fields.optional<Vec3>("position");
    const Rotation rotation = read_exact_rotation(fields, "rotation");
    if (position) {
        piece.placement.spot = {*position, rotation};
    } else if (fields.has("rotation")) {
        fields.require_any({"position"});
    }
    piece.form = read_form(fields, piece.name, grid);
    const bool is_stored = fields.optional<bool>("stored").value_or(false);
    const PlayerId storage = fields.optional<PlayerId>("storage").value_or(PlayerId::none);
    if (fields.has("storage")) {
        fields.require_any({"stored"});
    }
    piece.storage = is_stored ? std::optional(storage) : std::nullopt;
    fields.read(piece.storage_team, "storage_team");
    Part board{.attachments = piece.attachments};
    apply_to_part(read_sign(fields), fields, board);
    piece.attachments = board.attachments;
    read_group_path(fields, piece);
    return piece;
}

}  // namespace trowel::script
