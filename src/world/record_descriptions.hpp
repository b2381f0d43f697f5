#pragma once

#include "world/description.hpp"

#include <trowel/world/changes.hpp>
#include <trowel/world/grid.hpp>
#include <trowel/world/light.hpp>
#include <trowel/world/sign.hpp>

// The records that a world keeps. `PartTable`, `PieceTable`, `PartCodec` and `PieceCodec` are written by hand for
// speed, and tests/files/descriptions_test.cpp fails if one of them loses a field that is listed here.
namespace trowel {

/// Code that names each kind by hand asserts this, so that it stops compiling when a kind is added.
inline constexpr std::size_t record_kind_count = sizeof(Writes) / sizeof(Writes::parts);

inline constexpr Range coordinates{-max_coordinate, max_coordinate};
inline constexpr Range part_sizes{min_part_size, max_part_size};
inline constexpr Range zero_to_one{0, 1};
inline constexpr Range name_lengths{0, max_name_bytes};
inline constexpr Range quarter_turn_range{0, 3};
inline constexpr const char* name_too_long = "That name is too long. It may have up to 100 plain letters";
inline constexpr const char* sign_too_long = "A sign takes at most 200 characters";
inline constexpr const char* unsound_attachments = "Attachments need names and finite numbers, and must fit 1 KiB";

[[nodiscard]] std::span<const std::string_view> names_of(Shape /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(Material /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(SlotKind /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(RestFace /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(Access /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(Role /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(PartFace /*any*/);

/// An object's attachments have a table of their own.
inline constexpr Field attachments_field = Field("attachments", "Optional data, by name.").in_columns("");

void describe(Is<Part> auto& it, auto&& visit) {
    visit(it.solid.position, Field("position", "The centre of the part's box.").required().in_columns("x, y, z"));
    visit(it.solid.shape, Field("shape").within({}, "No such shape"));
    visit(it.solid.size, Field("size", "The size of the part's box, along its own axes.")
                             .within(part_sizes, "A size must be from 0.001 to 2048")
                             .in_columns("size_x, size_y, size_z"));
    visit(it.solid.rotation, Field("rotation").in_columns("rotation_x, rotation_y, rotation_z, rotation_w"));
    visit(it.material, Field("material").within({}, "No such material"));
    visit(it.color, Field("color", "Written #rrggbb."));
    visit(it.transparency, Field("transparency").within(zero_to_one, "Transparency must be from 0 to 1"));
    visit(it.reflectance, Field("reflectance").within(zero_to_one, "Reflectance must be from 0 to 1"));
    visit(it.anchored, Field("anchored", "Whether the part stays where it is put. Otherwise it falls."));
    visit(it.is_protected, Field("protected", "Whether other members are kept from editing the part."));
    visit(it.collides, Field("collides", "Whether characters collide with the part."));
    visit(it.name, Field("name").within(name_lengths, name_too_long));
    visit(it.attachments, attachments_field);
    visit(it.put_at, Field("put_position").record_only().custom().in_columns(""));
    visit(it.group, Field("group").record_only().in_columns("group_id"));
    visit(it.group_path, Field("groups").record_only().custom().in_columns(""));
    visit(it.placed_by, Field("placed_by").record_only());
}

void describe(Is<Piece> auto& it, auto&& visit) {
    visit(it.name, Field("piece").required().within({1, max_name_bytes}).in_columns("name"));
    visit(it.placement.cell, Field("cell").required().in_columns("x, y, z"));
    visit(it.placement.turns, Field("turns").within(quarter_turn_range));
    visit(it.placement.spot, Field("position").custom().in_columns(""));
    visit(it.variant, Field("variant").within(name_lengths));
    visit(it.attachments, attachments_field);
    visit(it.form.slot, Field("slot").record_only().custom());
    visit(it.form.size, Field("cells").record_only().custom().in_columns("size_x, size_y, size_z"));
    visit(it.lift, Field("lift").record_only().within({0, max_cell_size}));
    visit(it.swing, Field("swing").record_only().within({-1, 1}));
    visit(it.storage, Field("storage").record_only().custom());
    visit(it.storage_team, Field("storage_team").record_only().custom());
    visit(it.group, Field("group").record_only().in_columns("group_id"));
    visit(it.group_path, Field("groups").record_only().custom().in_columns(""));
    visit(it.placed_by, Field("placed_by").record_only());
}

void describe(Is<Light> auto& it, auto&& visit) {
    visit(it.color, Field("color", "Written #rrggbb."));
    visit(it.range, Field("range").within({0, max_light_range}, "A light's range must be from 0 to 256"));
    visit(it.brightness,
          Field("brightness").within({0, max_light_brightness}, "A light's brightness must be from 0 to 100"));
    visit(it.angle, Field("angle").within({0, 180}, "A light's angle must be from 0 to 180"));
    visit(it.face, Field("face").within({}, "No such face"));
    visit(it.is_surface, Field("surface"));
}

void describe(Is<Sign> auto& it, auto&& visit) {
    visit(it.text, Field("text").within({0, 4 * max_sign_characters}, sign_too_long));
    visit(it.face, Field("face").within({}, "No such face"));
    visit(it.color, Field("color", "Written #rrggbb."));
}

void describe(Is<Area> auto& it, auto&& visit) {
    visit(it.position, Field("position", "The centre of the area.")
                           .required()
                           .within(coordinates, "An area's position must be within 100000 either way")
                           .in_columns("x, y, z"));
    visit(it.access, Field("access", "Who may build there.").required().within({}, "No such access"));
    visit(it.owner, Field("owner", "The player who may always build there, if it is private."));
    visit(it.radius, Field("radius").custom());
    visit(it.half_size, Field("size").custom().in_columns("half_size_x, half_size_z"));
    visit(it.guests, Field("guests", "The other players who may build there.").in_columns(""));
    visit(it.levels, Field("levels", "Without levels, or with an empty list, the area is a column of any height.")
                         .in_columns("low_level, high_level"));
    visit(it.marker, Field("marker").record_only().custom());
    visit(it.team, Field("team", "A team whose players may all build there. An empty name is none."));
}

void describe(Is<Player> auto& it, auto&& visit) {
    visit(it.name, Field("name").within(name_lengths, name_too_long));
    visit(it.role, Field("role").within({}, "No such role"));
    visit(it.trusted, Field("trusted").in_columns(""));
    visit(it.is_removed, Field("removed"));
    visit(it.team, Field("team"));
}

void describe(Is<TraitKey> auto& it, auto&& visit) {
    visit(it.holder.kind, Field("holder_kind"));
    visit(it.holder.id, Field("holder"));
    visit(it.name, Field("name"));
}

void describe(Is<Trait> auto& it, auto&& visit) {
    visit(it.value, Field("value").in_columns("number, text"));
    visit(it.audience, Field("audience"));
}

void describe(Is<Blueprint> auto& it, auto&& visit) {
    visit(it.author, Field("author"));
    visit(it.build, Field("build").in_columns(""));
    visit(it.traits, Field("traits").in_columns(""));
}

}  // namespace trowel
