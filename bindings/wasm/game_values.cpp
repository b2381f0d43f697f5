#include "game_values.hpp"

#include <trowel/client/hud_state.hpp>
#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/hud.hpp>
#include <trowel/world/names.hpp>

namespace trowel::wasm {
namespace {

val model_to_js(const Model& model) {
    return object_of({{"path", to_js(model.path)},
                      {"turns", val(model.turns)},
                      {"scale", to_js(model.scale)},
                      {"offset", to_js(model.offset)},
                      {"swingingNode", to_js(model.swinging_node)}});
}

val variant_to_js(const Variant& variant) {
    return object_of({{"name", to_js(variant.name)}, {"tint", to_js(variant.tint)}});
}

Vec3 size_of(const PieceKind& kind, const Lattice& lattice) {
    Bounds bounds;
    for (const Solid& solid : kind.form.slot == SlotKind::free ? kind.collider : std::span<const Solid>()) {
        bounds.include(bounds_of(solid));
    }
    return bounds.empty() ? space_of(kind.form, lattice).size : bounds.size();
}

val kind_to_js(const PieceKind& kind, const Game& game) {
    return object_of({{"name", to_js(kind.name)},
                      {"label", to_js(kind.label)},
                      {"description", to_js(kind.description)},
                      {"category", to_js(kind.category)},
                      {"slot", to_js(name_of(kind.form.slot))},
                      {"size", to_js(size_of(kind, game.grid.lattice))},
                      {"price", to_js(price_of(game.economy, kind.name))},
                      {"variants", array_of(kind.variants, variant_to_js)},
                      {"model", kind.model ? model_to_js(*kind.model) : val::null()},
                      {"view", to_js(kind.view)},
                      {"isForSale", val(kind.for_sale)},
                      {"strength", kind.support ? val(kind.support->strength) : val::null()},
                      {"maxHealth", kind.max_health > 0 ? val(static_cast<double>(kind.max_health)) : val::null()},
                      {"upgradesTo", array_of(kind.upgrades_to, [](const std::string& name) { return to_js(name); })},
                      {"verbs", array_of(kind.verbs, [](const std::string& verb) { return to_js(verb); })}});
}

val team_to_js(const Team& team) {
    return object_of({{"name", to_js(team.name)}, {"color", to_js(team.color)}});
}

val name_of_team(TeamId id, const World& world) {
    return world.team(id) != nullptr ? to_js(world.team(id)->name) : val::null();
}

val verb_to_js(const Verb& verb, const Game& game) {
    return object_of({{"name", to_js(verb.name)},
                      {"label", to_js(verb.label)},
                      {"isForAnyone", val(verb.who == VerbUsers::anyone)},
                      {"needsPiece", val(game.is_offered_by_pieces(verb.name))}});
}

val heights_to_js(const Heights& heights) {
    return object_of({{"spacing", val(heights.spacing)},
                      {"columns", val(heights.columns)},
                      {"values", copy_to_js(heights.values.data(), heights.values.size())}});
}

val ground_to_js(const GroundRules& ground) {
    return object_of({{"height", val(ground.height)},
                      {"heights", ground.heights ? heights_to_js(*ground.heights) : val::null()},
                      {"color", to_js(ground.color)},
                      {"seaLevel", ground.sea_level ? val(*ground.sea_level) : val::null()}});
}

val stored_to_js(const StoredGroup& group) {
    return object_of({{"name", to_js(group.name)},
                      {"variant", to_js(group.variant)},
                      {"count", val(group.ids.size())},
                      {"firstId", to_js(group.ids.front())}});
}

val player_to_js(PlayerId id, const Player& player, const EditSession& session) {
    const auto viewer = session.world().players().find(session.player());
    return object_of({{"id", to_js(id)},
                      {"name", to_js(player.name)},
                      {"role", to_js(name_of(player.role))},
                      {"team", name_of_team(player.team, session.world())},
                      {"isRemoved", val(player.is_removed)},
                      {"isTrusted", val(viewer != session.world().players().end() && viewer->second.trusts(id))},
                      {"isTrusting", val(player.trusts(session.player()))}});
}

}  // namespace

val game_to_js(const Game& game) {
    Drawing scenery;
    for (const Part& part : game.scenery) {
        scenery.add(part);
    }
    const auto kind_of_game = [&](const PieceKind& kind) { return kind_to_js(kind, game); };
    return object_of({{"name", to_js(game.name)},
                      {"welcome", to_js(game.welcome)},
                      {"cellSize", val(game.grid.lattice.cell_size)},
                      {"origin", to_js(game.grid.lattice.origin)},
                      {"palette", array_of(game.grid.palette, kind_of_game)},
                      {"ground", ground_to_js(game.ground)},
                      {"scenery", to_js(scenery)},
                      {"characterHeight", val(game.character.height)},
                      {"hasReach", val(game.has_reach())},
                      {"allowsParts", val(game.parts.allowed)},
                      {"lightRange", val(game.parts.light_range)},
                      {"allowsSigns", val(game.parts.signs)},
                      {"allowsDemolishing", val(game.economy.demolish != Demolishers::nobody)},
                      {"allowsUndo", val(game.rules.undo)},
                      {"dayMinutes", val(game.sky.day_minutes)},
                      {"keepsHistory", val(game.history.is_kept())},
                      {"teams", array_of(game.teams, team_to_js)},
                      {"verbs", array_of(game.verbs, [&](const Verb& verb) { return verb_to_js(verb, game); })},
                      {"keys", to_js(game.keys)}});
}

val area_to_js(ObjectId id, const Area& area, const EditSession& session) {
    constexpr std::array standings{"closed", "add-only", "admitted", "excluded"};
    return object_of(
        {{"id", to_js(id)},
         {"position", to_js(area.position)},
         {"radius", val(area.radius)},
         {"halfSize", val::array(std::vector{area.half_size.x, area.half_size.y})},
         {"standing", to_js(standings[static_cast<std::size_t>(standing_in(session.world(), area, session.player()))])},
         {"owner", to_js(area.owner)},
         {"team", name_of_team(area.team, session.world())},
         {"guests", array_of(area.guests, [](PlayerId guest) { return to_js(guest); })}});
}

val holdings_to_js(const EditSession& session) {
    const auto player_of_entry = [&](const auto& entry) { return player_to_js(entry.first, entry.second, session); };
    const Permissions permissions = permissions_of(session);
    return object_of({{"player", to_js(session.player())},
                      {"permissions", object_of({{"build", val(permissions.build)},
                                                 {"share", val(permissions.share)},
                                                 {"manage", val(permissions.manage)}})},
                      {"players", array_of(session.world().players(), player_of_entry)},
                      {"balances", to_js(balances(session))},
                      {"stored", array_of(stored_pieces(session), stored_to_js)}});
}

val blueprints_to_js(const Replica& replica) {
    return array_of(replica.world().blueprints(), [&](const auto& entry) {
        const auto& [name, blueprint] = entry;
        const BlueprintSummary summary = replica.blueprint_summary(name).value_or(BlueprintSummary());
        return object_of({{"name", to_js(name)},
                          {"author", to_js(blueprint.author)},
                          {"count", val(summary.count)},
                          {"price", to_js(summary.price)},
                          {"isLoaded", val(!blueprint.build.empty())}});
    });
}

val selection_to_js(const Editor& editor) {
    const SelectionSummary summary = summarize_selection(editor);
    return object_of({{"partCount", val(summary.part_count)},
                      {"pieceCount", val(summary.piece_count)},
                      {"kinds", array_of(summary.kinds, [](const std::string& name) { return to_js(name); })},
                      {"builders", array_of(summary.builders, [](PlayerId builder) { return to_js(builder); })},
                      {"bounds", to_js(summary.bounds)},
                      {"groupCount", val(summary.group_count)},
                      {"isOneGroup", val(summary.is_one_group)},
                      {"groupName", to_js(editor.world().group_path_of(summary.group).name())},
                      {"refund", to_js(summary.refund)},
                      {"collapsing", val(summary.collapsing)},
                      {"properties", to_js(editor.properties())}});
}

}  // namespace trowel::wasm
