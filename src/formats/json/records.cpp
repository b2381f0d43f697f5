#include "formats/json/records.hpp"

#include "formats/json/grid.hpp"
#include "formats/json/parts.hpp"

#include <trowel/world/names.hpp>

namespace trowel::json {
namespace {

/// A rotation's components count in these.
constexpr double rotation_grain = 0x1p-30;

/// Its own components, at their own length, in just enough digits to tell them. A quarter turn is [0, 1, 0, 1].
Value exact_json(const Rotation& rotation) {
    Value numbers = Value::array();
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

Value own_fields(const Part& part, const World& /*world*/, const Grid& /*grid*/) {
    static const Value usual = to_json(Part());
    const Value all = to_json(part);
    Value fields = Value::object();
    for (const auto& field : all.items()) {
        if (field.key() == "position" || field.value() != usual[field.key()]) {
            fields[field.key()] = field.key() == "rotation" ? exact_json(part.solid.rotation) : field.value();
        }
    }
    if (part.put_at) {
        fields["put_position"] = to_json(part.put_at->position);
        fields["put_rotation"] = exact_json(part.put_at->rotation);
    }
    return fields;
}

Value own_fields(const Piece& piece, const World& world, const Grid& grid) {
    Value fields{{"piece", piece.name}, {"cell", to_json(piece.placement.cell)}};
    const auto add_if = [&](bool is_unusual, const char* name, Value value) {
        if (is_unusual) {
            fields[name] = std::move(value);
        }
    };
    const PieceKind* kind = grid.kind_named(piece.name);
    const bool has_own_form = kind == nullptr || kind->form != piece.form;
    const Value storage = to_json(piece.storage.value_or(PlayerId::none), world);
    add_if(piece.placement.turns != 0, "turns", piece.placement.turns);
    add_if(!piece.variant.empty(), "variant", piece.variant);
    add_if(has_own_form, "slot", name_of(piece.form.slot));
    add_if(has_own_form, "cells", to_json(piece.form.size));
    add_if(piece.lift != 0, "lift", piece.lift);
    add_if(piece.swing != 0, "swing", piece.swing);
    add_if(piece.storage.has_value(), "stored", true);
    add_if(!storage.is_null(), "storage", storage);
    return fields;
}

GroupId read_group(Fields& fields) {
    const std::int64_t group = fields.optional<std::int64_t>("group").value_or(0);
    if (!std::in_range<std::uint32_t>(group)) {
        fields.reject("No such group: " + std::to_string(group));
    }
    return static_cast<GroupId>(group);
}

Form read_form(Fields& fields, const std::string& name, const Grid& grid) {
    const PieceKind* kind = grid.kind_named(name);
    const Form usual = kind != nullptr ? kind->form : Form();
    const auto cells = fields.optional<Cell>("cells");
    if (kind == nullptr && !cells) {
        fields.reject("No such piece: " + name);
    }
    return {fields.named("slot", slot_kind_named, usual.slot), cells.value_or(usual.size)};
}

}  // namespace

Value record_of(const Object& object, const World& world, const Grid& grid) {
    Value fields = std::visit([&](const auto& either) { return own_fields(either, world, grid); }, object);
    if (group_of(object) != GroupId::none) {
        fields["group"] = group_of(object);
    }
    if (Value placer = to_json(placer_of(object), world); !placer.is_null()) {
        fields["placed_by"] = std::move(placer);
    }
    return fields;
}

Value description_of(const Object& object, const World& world) {
    Value fields = std::visit([](const auto& either) { return to_json(either); }, object);
    fields["placed_by"] = to_json(placer_of(object), world);
    if (group_of(object) != GroupId::none) {
        fields["group"] = group_of(object);
    }
    if (is_door(object, world.grid())) {
        fields["open"] = std::get<Piece>(object).swing != 0;
    }
    return fields;
}

Part read_part_record(Fields& fields, const World& world) {
    Part part = read_part(fields);
    part.solid.rotation = read_exact_rotation(fields, "rotation");
    if (const auto position = fields.optional<Vec3>("put_position")) {
        part.put_at = {*position, read_exact_rotation(fields, "put_rotation")};
    }
    part.group = read_group(fields);
    part.placed_by = read_player(fields, "placed_by", world);
    return part;
}

Piece read_piece_record(Fields& fields, const World& world) {
    const auto name = fields.required<std::string>("piece");
    const bool is_stored = fields.optional<bool>("stored").value_or(false);
    return {.name = name,
            .form = read_form(fields, name, world.grid()),
            .placement = {fields.required<Cell>("cell"), fields.optional<int>("turns").value_or(0)},
            .variant = fields.optional<std::string>("variant").value_or(""),
            .lift = fields.optional<double>("lift").value_or(0),
            .placed_by = read_player(fields, "placed_by", world),
            .storage = is_stored ? std::optional(read_player(fields, "storage", world)) : std::nullopt,
            .group = read_group(fields),
            .swing = fields.optional<int>("swing").value_or(0)};
}

}  // namespace trowel::json
