#include "client.hpp"
#include "game_values.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/hud.hpp>
#include <trowel/world/ground.hpp>

#include <utility>

namespace trowel::wasm {
namespace {

val batch_to_js(const Batch& batch, const World& world) {
    val object = instances_to_js(batch.look, batch.origin, batch.instances);
    object.set("id", batch.id);
    object.set("selected", batch.selected);
    object.set("piece", val::null());
    if (const std::optional<Piece> piece = world.piece(batch.object)) {
        object.set("piece", object_of({{"id", to_js(batch.object)},
                                       {"name", to_js(piece->name)},
                                       {"turns", val(piece->placement.turns)}}));
    }
    return object;
}

val take_batches(Client& client) {
    const World& world = client.replica.world();
    return array_of(client.batches.take_changed(world, client.editor.selection()),
                    [&](const Batch& batch) { return batch_to_js(batch, world); });
}

void redraw(Client& client) {
    const World& world = client.replica.world();
    Changes every_part;
    for (const ObjectId id : world.part_ids()) {
        every_part.parts.push_back({id, std::nullopt, std::nullopt});
    }
    client.batches = {};
    client.batches.notice(every_part);
    client.batches.notice_new_grid(world);
    client.shown_ghost = {};
    client.shown_company = {};
    client.shown_paths.clear();
    client.has_new_stir = true;
}

val take_game(Client& client) {
    return std::exchange(client.has_new_game, false) ? game_to_js(client.replica.rules().game) : val::null();
}

val take_areas(Client& client) {
    if (!std::exchange(client.has_new_areas, false)) {
        return val::null();
    }
    return array_of(client.replica.world().areas(),
                    [&](const auto& entry) { return area_to_js(entry.first, entry.second, client.replica.player()); });
}

val take_holdings(Client& client) {
    return std::exchange(client.has_new_holdings, false) ? holdings_to_js(client.replica) : val::null();
}

val take_settings(Client& client) {
    const EditorSettings& settings = client.editor.settings();
    return std::exchange(client.shown_settings, settings) != settings ? to_js(values_of(settings)) : val::null();
}

val take_selection(Client& client) {
    const Selection& selection = client.editor.selection();
    const bool is_new = std::exchange(client.shown_selection, selection.revision()) != selection.revision();
    return is_new ? selection_to_js(client.editor) : val::null();
}

val take_blueprints(Client& client) {
    return std::exchange(client.has_new_blueprints, false) ? blueprints_to_js(client.replica) : val::null();
}

val draw_sample(const Client& client) {
    Drawing drawing;
    drawing.add(client.editor.settings().part);
    return to_js(drawing);
}

val draw_blueprint(Client& client, const std::string& name) {
    client.replica.fetch_blueprint(name);
    const World& world = client.replica.world();
    const auto found = world.blueprints().find(name);
    const bool has_objects = found != world.blueprints().end() && !found->second.build.empty();
    return to_js(has_objects ? drawing_of(found->second.build, world.grid()) : Drawing());
}

val draw_piece(const Client& client, const std::string& name, const std::string& variant) {
    const Grid& grid = client.replica.world().grid();
    const PieceKind* kind = grid.kind_named(name);
    const Piece piece{.name = name, .form = kind != nullptr ? kind->form : Form(), .variant = variant};
    Drawing drawing{pose_of(piece, grid.lattice).origin};
    drawing.add(piece, grid);
    return to_js(drawing);
}

val point_at(const Client& client, double x, double y) {
    const std::optional<Hit> hit = client.editor.aim({x, y});
    return hit ? to_js(hit->point) : val::null();
}

val ground_height_at(const Client& client, double x, double z) {
    const std::optional<Hit> hit = ground_under(client.replica.world().ground(), {x, 0, z});
    return hit ? val(hit->point.y) : val::null();
}

val selection_bounds(const Client& client) {
    return to_js(client.editor.selection().bounds(client.replica.world()));
}

val explanation(const Client& client, const std::string& reason, const std::string& detail) {
    const Refusal refusal(reason_named(reason).value_or(Reason::invalid), detail);
    const Explanation told = explain_refusal(client.replica.rules().game, refusal);
    return object_of({{"title", to_js(told.title)}, {"advice", to_js(told.advice)}});
}

val home(const Client& client) {
    return to_js(client.replica.home());
}

val keys(const Client& client) {
    return to_js(client.controls.keys());
}

}  // namespace

void bind_showing(const ClientClass& client) {
    client.function("takeGame", &take_game)
        .function("redraw", &redraw)
        .function("takeBatches", &take_batches)
        .function("takeSettings", &take_settings)
        .function("takeSelection", &take_selection)
        .function("takeBlueprints", &take_blueprints)
        .function("drawSample", &draw_sample)
        .function("drawBlueprint", &draw_blueprint)
        .function("takeAreas", &take_areas)
        .function("takeHoldings", &take_holdings)
        .function("drawPiece", &draw_piece)
        .function("pointAt", &point_at)
        .function("groundHeightAt", &ground_height_at)
        .function("selectionBounds", &selection_bounds)
        .function("explain", &explanation)
        .function("home", &home)
        .function("keys", &keys);
}

}  // namespace trowel::wasm
