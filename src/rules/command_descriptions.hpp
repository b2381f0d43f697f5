#pragma once

#include "world/record_descriptions.hpp"

#include <trowel/rules/command.hpp>

// Every command, once. A member that is an `ObjectId` or a list of them has its provisional ids replaced, and each
// list counts against the player's rate limit, whatever they are called.
namespace trowel {

enum class Askers : std::uint8_t {
    game,     ///< The command has no form on the wire.
    players,  ///< And the game.
};

struct CommandInfo {
    const char* operation;  ///< The script operation that gives this command; null if only C++ does.
    Askers askers;
    bool is_undoable = true;  ///< When a player has asked for it. Nobody undoes what the game does.
    bool makes_groups = false;
};

[[nodiscard]] CommandInfo info_of(const Command& command);

[[nodiscard]] std::span<const std::string_view> names_of(AlignSide /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(ExtendUntil /*any*/);

/// A script gives either `ids`, or `id` for one.
inline constexpr Field objects_field = Field("ids").required();

CommandInfo describe(Is<PlaceParts> auto& it, auto&& visit) {
    visit(it.parts, Field("parts"));
    return {.operation = "place_part", .askers = Askers::players, .makes_groups = true};
}

CommandInfo describe(Is<PlacePieces> auto& it, auto&& visit) {
    visit(it.name, Field("piece"));
    visit(it.placements, Field("placements"));
    visit(it.variant, Field("variant"));
    return {.operation = "place", .askers = Askers::players};
}

CommandInfo describe(Is<PlaceBuild> auto& it, auto&& visit) {
    visit(it.build, Field("build"));
    // Its traits are left out, so that no client can send any.
    return {.operation = "paste", .askers = Askers::players, .makes_groups = true};
}

CommandInfo describe(Is<MovePiece> auto& it, auto&& visit) {
    visit(it.id, Field("id").required());
    visit(it.cell, Field("cell", "Where a grid piece goes."));
    visit(it.turns, Field("turns", "If left out, the piece keeps its turns."));
    visit(it.variant, Field("variant", "If left out, the piece keeps its variant."));
    visit(it.from_storage, Field("from_storage", "Whether a piece that already stands is refused as not-stored."));
    visit(it.position, Field("position", "Where a free piece goes. If left out, it keeps its position."));
    visit(it.rotation, Field("rotation", "A free piece's. If left out, it keeps its rotation."));
    return {.operation = "move", .askers = Askers::players};
}

CommandInfo describe(Is<Translate> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.offset, Field("offset").required());
    return {.operation = "translate", .askers = Askers::players};
}

CommandInfo describe(Is<Turn> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.axis, Field("axis").required());
    visit(it.degrees, Field("degrees", "Anticlockwise, as seen from the tip of the axis.").required());
    visit(it.pivot, Field("pivot").required());
    return {.operation = "turn", .askers = Askers::players};
}

CommandInfo describe(Is<Reposition> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.motion, Field("motion"));
    return {.operation = nullptr, .askers = Askers::players};
}

CommandInfo describe(Is<Mirror> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.plane.axis, Field("axis"));
    visit(it.plane.position, Field("position"));
    return {.operation = "mirror", .askers = Askers::players};
}

CommandInfo describe(Is<Resize> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.direction, Field("direction").required());
    visit(it.distance, Field("distance", "Below zero, the side moves inward.").required());
    return {.operation = "resize", .askers = Askers::players};
}

CommandInfo describe(Is<Scale> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.factor, Field("factor"));
    visit(it.pivot, Field("pivot"));
    return {.operation = "scale", .askers = Askers::players};
}

CommandInfo describe(Is<SetProperties> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.properties, Field("properties"));
    return {.operation = "set_properties", .askers = Askers::players};
}

CommandInfo describe(Is<SetAttachment> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.name, Field("name").required());
    visit(it.value, Field("value", "The attachment's fields. If left out, the attachment is removed."));
    return {.operation = "set_attachment", .askers = Askers::players};
}

CommandInfo describe(Is<Group> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.name, Field("name").within(name_lengths));
    visit(it.nest, Field("nest", "Whether the groups among the objects are kept within the new one, and not merged."));
    return {.operation = "group", .askers = Askers::players, .makes_groups = true};
}

CommandInfo describe(Is<Ungroup> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    return {.operation = "ungroup", .askers = Askers::players};
}

CommandInfo describe(Is<StorePieces> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    return {.operation = "store", .askers = Askers::players};
}

CommandInfo describe(Is<Demolish> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    return {.operation = "demolish", .askers = Askers::players};
}

CommandInfo describe(Is<Use> auto& it, auto&& visit) {
    visit(it.id, Field("id").required());
    visit(it.open, Field("open", "If left out, the opposite of what the door is."));
    return {.operation = "use", .askers = Askers::players, .is_undoable = false};
}

CommandInfo describe(Is<SetArea> auto& it, auto&& visit) {
    visit(it.id, Field("id"));
    visit(it.area, Field("area"));
    return {.operation = "set_area", .askers = Askers::players};
}

CommandInfo describe(Is<SetGuest> auto& it, auto&& visit) {
    visit(it.id, Field("id", "The area's.").required());
    visit(it.guest, Field("player").required());
    visit(it.admitted, Field("admitted"));
    return {.operation = "set_guest", .askers = Askers::players};
}

CommandInfo describe(Is<RemoveArea> auto& it, auto&& visit) {
    visit(it.id, Field("id").required());
    return {.operation = "remove_area", .askers = Askers::players};
}

CommandInfo describe(Is<SaveBlueprint> auto& it, auto&& visit) {
    visit(it.name, Field("name").required());
    visit(it.ids, objects_field);
    return {.operation = "save_blueprint", .askers = Askers::players};
}

CommandInfo describe(Is<RemoveBlueprint> auto& it, auto&& visit) {
    visit(it.name, Field("name").required());
    return {.operation = "remove_blueprint", .askers = Askers::players};
}

CommandInfo describe(Is<SetTrust> auto& it, auto&& visit) {
    visit(it.other, Field("player").required());
    visit(it.trusted, Field("trusted"));
    return {.operation = "trust", .askers = Askers::players, .is_undoable = false};
}

CommandInfo describe(Is<SetRole> auto& it, auto&& visit) {
    visit(it.player, Field("player").required());
    visit(it.role, Field("role").required());
    return {.operation = "set_role", .askers = Askers::players, .is_undoable = false};
}

CommandInfo describe(Is<RemovePlayer> auto& it, auto&& visit) {
    visit(it.player, Field("player").required());
    return {.operation = "remove_player", .askers = Askers::players, .is_undoable = false};
}

CommandInfo describe(Is<Undo> auto& it, auto&& visit) {
    visit(it.spares_claims, Field("spares_claims").record_only());
    return {.operation = "undo", .askers = Askers::players, .is_undoable = false};
}

CommandInfo describe(Is<Redo> auto& it, auto&& visit) {
    visit(it.spares_claims, Field("spares_claims").record_only());
    return {.operation = "redo", .askers = Askers::players, .is_undoable = false};
}

CommandInfo describe(Is<GrantPiece> auto& it, auto&& visit) {
    visit(it.name, Field("piece").required());
    visit(it.variant, Field("variant"));
    return {.operation = "grant", .askers = Askers::game};
}

CommandInfo describe(Is<SetTrait> auto& it, auto&& visit) {
    visit(it.key, Field("key"));
    visit(it.value, Field("value"));
    return {.operation = "set_trait", .askers = Askers::game};
}

CommandInfo describe(Is<AddToTrait> auto& it, auto&& visit) {
    visit(it.key, Field("key"));
    visit(it.amount, Field("amount"));
    return {.operation = "add_trait", .askers = Askers::game};
}

CommandInfo describe(Is<Join> auto& it, auto&& visit) {
    visit(it.player, Field("player"));
    return {.operation = "join", .askers = Askers::game};
}

CommandInfo describe(Is<Settle> auto& it, auto&& visit) {
    visit(it.rests, Field("rests"));
    return {.operation = nullptr, .askers = Askers::game};
}

CommandInfo describe(Is<RestoreObject> auto& it, auto&& visit) {
    visit(it.id, Field("id"));
    visit(it.object, Field("object"));
    visit(it.traits, Field("traits"));
    return {.operation = "restore_part", .askers = Askers::game};
}

CommandInfo describe(Is<RestoreArea> auto& it, auto&& visit) {
    visit(it.id, Field("id"));
    visit(it.area, Field("area"));
    visit(it.traits, Field("traits"));
    return {.operation = "restore_area", .askers = Askers::game};
}

CommandInfo describe(Is<RestoreBlueprint> auto& it, auto&& visit) {
    visit(it.name, Field("name"));
    visit(it.blueprint, Field("blueprint"));
    return {.operation = "restore_blueprint", .askers = Askers::game};
}

CommandInfo describe(Is<SetTeam> auto& it, auto&& visit) {
    visit(it.player, Field("player").required());
    visit(it.team, Field("team", "If null or left out, the player is in no team."));
    return {.operation = "set_team", .askers = Askers::players, .is_undoable = false};
}

CommandInfo describe(Is<Act> auto& it, auto&& visit) {
    visit(it.verb, Field("verb").required());
    visit(it.id, Field("id", "The piece that offers the verb. A verb that no piece offers takes none."));
    visit(it.args, Field("args").record_only());
    return {.operation = "act", .askers = Askers::players, .is_undoable = false};
}

CommandInfo describe(Is<Tell> auto& it, auto&& visit) {
    visit(it.player, Field("player", "If left out, every player is told."));
    visit(it.text, Field("text", "Up to 200 characters.").required());
    return {.operation = "tell", .askers = Askers::game};
}

CommandInfo describe(Is<Procedure> auto& it, auto&& visit) {
    visit(it.run, Field("run"));
    return {.operation = nullptr, .askers = Askers::game};
}

CommandInfo describe(Is<CommandBatch> auto& it, auto&& visit) {
    visit(it.commands, Field("ops"));
    return {.operation = "batch", .askers = Askers::players};
}

CommandInfo describe(Is<Damage> auto& it, auto&& visit) {
    visit(it.ids, Field("ids"));
    visit(it.amount, Field("amount"));
    visit(it.position, Field("position"));
    visit(it.radius, Field("radius"));
    return {.operation = "damage", .askers = Askers::game};
}

CommandInfo describe(Is<Repair> auto& it, auto&& visit) {
    visit(it.id, Field("id").required());
    return {.operation = "repair", .askers = Askers::players};
}

CommandInfo describe(Is<Upgrade> auto& it, auto&& visit) {
    visit(it.id, Field("id").required());
    visit(it.name, Field("piece", "One of its kind's `upgrades_to`.").required());
    return {.operation = "upgrade", .askers = Askers::players};
}

CommandInfo describe(Is<RenameGroup> auto& it, auto&& visit) {
    visit(it.group.member, Field("member"));
    visit(it.group.levels_out, Field("levels_out"));
    visit(it.name, Field("name"));
    return {.operation = "rename_group", .askers = Askers::players};
}

CommandInfo describe(Is<Regroup> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.into.member, Field("into_member"));
    visit(it.into.levels_out, Field("into_levels_out"));
    visit(it.from.member, Field("from_member"));
    visit(it.from.levels_out, Field("from_levels_out"));
    return {.operation = "regroup", .askers = Askers::players};
}

CommandInfo describe(Is<Align> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.direction, Field("direction"));
    visit(it.side, Field("side"));
    visit(it.to, Field("to"));
    return {.operation = "align", .askers = Askers::players};
}

CommandInfo describe(Is<Distribute> auto& it, auto&& visit) {
    visit(it.ids, objects_field);
    visit(it.direction, Field("direction"));
    visit(it.side, Field("side"));
    return {.operation = "distribute", .askers = Askers::players};
}

CommandInfo describe(Is<Extend> auto& it, auto&& visit) {
    visit(it.id, Field("id"));
    visit(it.direction, Field("direction"));
    visit(it.point, Field("point"));
    visit(it.normal, Field("normal"));
    visit(it.until, Field("until"));
    return {.operation = "extend", .askers = Askers::players};
}

CommandInfo describe(Is<SetTimeOfDay> auto& it, auto&& visit) {
    visit(it.hour, Field("hour", "With a fraction for the minutes.").required().within({0, 24}));
    return {.operation = "set_time_of_day", .askers = Askers::players};
}

}  // namespace trowel
