#include "client.hpp"
#include "game_values.hpp"

#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/hud.hpp>
#include <trowel/world/ground.hpp>

#include <utility>

namespace trowel::wasm {
namespace {

/// A part's, a piece's or a run's.
std::vector<Object> ghosts_of(const Editor& editor) {
    if (const std::optional<Ghost>& ghost = editor.ghost()) {
        return {ghost->part};
    }
    const std::vector<Piece>& pieces = editor.pieces().state().ghosts;
    return {pieces.begin(), pieces.end()};
}

Bounds bounds_of_ghost(const World& world, const Object& ghost) {
    Bounds bounds;
    for (const Solid& solid : world.solids_of(ghost)) {
        bounds.include(bounds_of(solid));
    }
    return bounds;
}

/// The land that the piece in hand would claim.
val claim_to_js(const Client& client) {
    const PieceToolState& tool = client.editor.pieces().state();
    const bool is_in_hand = !tool.ghosts.empty() && tool.target == ObjectId::none;
    const PlayerId player = client.replica.player();
    const auto claim = is_in_hand ? claim_of(client.replica.rules().game, tool.ghosts.back(), player) : std::nullopt;
    return claim ? area_to_js(ObjectId::none, *claim, player) : val::null();
}

/// A dragged selection stands in for a ghost where it would be refused, so that the reason shows beside it.
val refused_drag_to_js(const Client& client) {
    const Editor& editor = client.editor;
    const std::optional<Refusal> refusal = editor.drag_refusal();
    if (!refusal) {
        return val::null();
    }
    const Bounds bounds = editor.selection().bounds(client.replica.world());
    const Vec3 offset = editor.drag_offset().value_or(Vec3{0});
    return object_of({{"bounds", to_js(Bounds{bounds.low + offset, bounds.high + offset})},
                      {"count", val(1)},
                      {"price", val::array()},
                      {"claim", val::null()},
                      {"endsClaim", val(false)},
                      {"refusal", client.refusal_to_js(refusal)}});
}

val ghost_to_js(const Client& client) {
    const std::vector<Object> ghosts = ghosts_of(client.editor);
    if (ghosts.empty()) {
        return refused_drag_to_js(client);
    }
    const std::optional<Ghost>& part = client.editor.ghost();
    const PieceToolState& tool = client.editor.pieces().state();
    return object_of({{"bounds", to_js(bounds_of_ghost(client.replica.world(), ghosts.back()))},
                      {"count", val(ghosts.size())},
                      {"price", part ? val::array() : to_js(tool.price)},
                      {"claim", claim_to_js(client)},
                      {"endsClaim", val(tool.ends_claim)},
                      {"refusal", client.refusal_to_js(part ? part->refusal : tool.refusal)}});
}

val state(const Client& client) {
    const Editor& editor = client.editor;
    return object_of({{"live", val(client.replica.is_live())},
                      {"farewell", to_js(client.replica.farewell())},
                      {"unanswered", val(client.replica.unanswered())},
                      {"partCount", val(client.replica.world().part_count())},
                      {"pieceCount", val(client.replica.world().piece_count())},
                      {"tool", to_js(editor.tool())},
                      {"isOnGrid", val(editor.is_on_grid())},
                      {"settings", to_js(editor.settings())},
                      {"pieceOptions", to_js(editor.pieces().options())},
                      {"pieceTool", to_js(editor.pieces().state())},
                      {"selectedCount", val(editor.selection().ids().size())},
                      {"hovered", to_js(editor.hovered())},
                      {"ghost", ghost_to_js(client)},
                      {"dragOffset", to_js(editor.drag_offset())},
                      {"rectangle", to_js(editor.rectangle())}});
}

/// Nothing for a part that may be placed, which keeps its own colour.
std::optional<Color> ghost_color_of(const Editor& editor) {
    const PieceToolOptions& options = editor.pieces().options();
    if (const std::optional<Ghost>& part = editor.ghost()) {
        return part->refusal ? std::optional(options.refused_color) : std::nullopt;
    }
    return editor.pieces().state().refusal ? options.refused_color : options.allowed_color;
}

val take_ghost(Client& client) {
    std::vector<Object> ghosts = ghosts_of(client.editor);
    const std::optional<Color> color = ghost_color_of(client.editor);
    if (ghosts == client.shown_ghosts && color == client.shown_ghost_color) {
        return val::null();
    }
    const World& world = client.replica.world();
    Drawing drawing{ghosts.empty() ? Vec3{0} : bounds_of_ghost(world, ghosts.front()).center()};
    for (const Object& ghost : ghosts) {
        drawing.add(ghost, world.grid());
    }
    client.shown_ghosts = std::move(ghosts);
    client.shown_ghost_color = color;
    return object_of({{"drawing", to_js(drawing)}, {"color", to_js(color)}});
}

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

val keys(const Client& client) {
    return to_js(client.controls.keys());
}

}  // namespace

void bind_showing(const ClientClass& client) {
    client.function("state", &state)
        .function("takeGame", &take_game)
        .function("takeBatches", &take_batches)
        .function("takeGhost", &take_ghost)
        .function("takeAreas", &take_areas)
        .function("takeHoldings", &take_holdings)
        .function("drawPiece", &draw_piece)
        .function("pointAt", &point_at)
        .function("groundHeightAt", &ground_height_at)
        .function("selectionBounds", &selection_bounds)
        .function("keys", &keys);
}

}  // namespace trowel::wasm
