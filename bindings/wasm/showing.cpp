#include "client.hpp"
#include "game_values.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/hud.hpp>
#include <trowel/world/ground.hpp>

namespace trowel::wasm {
namespace {

val batch_to_js(const Batch& batch, const World& world) {
    val object = instances_to_js(batch.look, batch.origin, batch.instances);
    object.set("id", batch.id);
    object.set("selected", batch.selected);
    object.set("isDistant", batch.is_distant);
    object.set("piece", val::null());
    if (const std::optional<Piece> piece = world.piece(batch.object)) {
        object.set("piece", object_of({{"id", to_js(batch.object)},
                                       {"name", to_js(piece->name)},
                                       {"turns", val(piece->placement.turns)},
                                       {"rotation", to_js(pose_of(*piece, world.lattice()).spot().rotation)}}));
    }
    return object;
}

val take_batches(JsClient& client) {
    const World& world = client.core.replica().world();
    return array_of(client.core.take_batches(), [&](const Batch& batch) { return batch_to_js(batch, world); });
}

val take_batches_for(JsClient& client, const val& eye) {
    const World& world = client.core.replica().world();
    return array_of(client.core.take_batches_for(vector_from_js(eye)),
                    [&](const Batch& batch) { return batch_to_js(batch, world); });
}

val take_lights_and_signs(JsClient& client, const val& eye) {
    return to_js(client.core.take_lights_and_signs(vector_from_js(eye)));
}

void redraw(JsClient& client) {
    client.core.redraw();
}

val take_game(JsClient& client) {
    return client.core.take_change(Topic::game) ? game_to_js(client.core.replica().rules().game) : val::null();
}

val take_areas(JsClient& client) {
    if (!client.core.take_change(Topic::areas)) {
        return val::null();
    }
    return array_of(client.core.replica().world().areas(),
                    [&](const auto& entry) { return area_to_js(entry.first, entry.second, client.core.replica()); });
}

val take_holdings(JsClient& client) {
    return client.core.take_change(Topic::inventory) ? holdings_to_js(client.core.replica()) : val::null();
}

val take_settings(JsClient& client) {
    return client.core.take_change(Topic::settings) ? to_js(values_of(client.core.editor().settings())) : val::null();
}

val take_selection(JsClient& client) {
    return client.core.take_change(Topic::selection) ? selection_to_js(client.core.editor()) : val::null();
}

val take_blueprints(JsClient& client) {
    return client.core.take_change(Topic::blueprints) ? blueprints_to_js(client.core.replica()) : val::null();
}

val draw_sample(const JsClient& client) {
    Drawing drawing;
    drawing.add(client.core.editor().settings().part);
    return to_js(drawing);
}

val draw_blueprint(JsClient& client, const std::string& name) {
    client.core.replica().fetch_blueprint(name);
    const World& world = client.core.replica().world();
    const auto found = world.blueprints().find(name);
    const bool has_objects = found != world.blueprints().end() && !found->second.build.empty();
    return to_js(has_objects ? drawing_of(found->second.build, world.grid()) : Drawing());
}

val draw_piece(const JsClient& client, const std::string& name, const std::string& variant) {
    const Grid& grid = client.core.replica().world().grid();
    const PieceKind* kind = grid.kind_named(name);
    const Piece piece{.name = name, .form = kind != nullptr ? kind->form : Form(), .variant = variant};
    Drawing drawing{pose_of(piece, grid.lattice).origin};
    drawing.add(piece, grid);
    return to_js(drawing);
}

val draw_near_colliders(const JsClient& client, const val& point) {
    const Vec3 middle = vector_from_js(point);
    return to_js(is_finite(middle) ? draw_colliders(client.core.replica().world(), middle) : Drawing());
}

val draw_near_support(const JsClient& client, const val& point) {
    const Vec3 middle = vector_from_js(point);
    return to_js(is_finite(middle) ? draw_support(client.core.replica().world(), middle) : Drawing());
}

val point_at(const JsClient& client, double x, double y) {
    const std::optional<Hit> hit = client.core.editor().aim({x, y});
    return hit ? to_js(hit->point) : val::null();
}

val ground_height_at(const JsClient& client, double x, double z) {
    const std::optional<Hit> hit = ground_under(client.core.replica().world().ground(), {x, 0, z});
    return hit ? val(hit->point.y) : val::null();
}

val selection_bounds(const JsClient& client) {
    return to_js(client.core.editor().selection().bounds(client.core.replica().world()));
}

val explanation(const JsClient& client, const std::string& reason, const std::string& detail) {
    const Refusal refusal(reason_named(reason).value_or(Reason::invalid), detail);
    const Explanation told = explain_refusal(client.core.replica().rules().game, refusal);
    return object_of({{"title", to_js(told.title)}, {"advice", to_js(told.advice)}});
}

val home(const JsClient& client) {
    return to_js(client.core.replica().home());
}

val keys(const JsClient& client) {
    return to_js(client.core.controls().keys());
}

}  // namespace

void bind_showing(const ClientClass& client) {
    client.function("takeGame", &take_game)
        .function("redraw", &redraw)
        .function("takeBatches", &take_batches)
        .function("takeBatchesFor", &take_batches_for)
        .function("takeLightsAndSigns", &take_lights_and_signs)
        .function("takeSettings", &take_settings)
        .function("takeSelection", &take_selection)
        .function("takeBlueprints", &take_blueprints)
        .function("drawSample", &draw_sample)
        .function("drawBlueprint", &draw_blueprint)
        .function("takeAreas", &take_areas)
        .function("takeHoldings", &take_holdings)
        .function("drawPiece", &draw_piece)
        .function("drawColliders", &draw_near_colliders)
        .function("drawSupport", &draw_near_support)
        .function("pointAt", &point_at)
        .function("groundHeightAt", &ground_height_at)
        .function("selectionBounds", &selection_bounds)
        .function("explain", &explanation)
        .function("home", &home)
        .function("keys", &keys);
}

}  // namespace trowel::wasm
