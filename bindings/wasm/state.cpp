#include "client.hpp"
#include "game_values.hpp"

#include <trowel/rules/ready_made_hooks.hpp>

namespace trowel::wasm {
namespace {

Bounds bounds_of_solids(const World& world, std::span<const Object> objects) {
    Bounds bounds;
    for (const Object& object : objects) {
        for (const Solid& solid : world.solids_of(object)) {
            bounds.include(bounds_of(solid));
        }
    }
    return bounds;
}

/// Where the ghost or the dragged selection shows.
Bounds bounds_in_hand(const Client& client) {
    const Preview& preview = client.editor.preview();
    const std::vector<Piece>& pieces = client.editor.pieces().state().ghosts;
    if (preview.ghost) {
        const bool is_known = preview.ghost->build == client.shown_ghost.build;
        const Bounds bounds =
            is_known ? client.shown_ghost.bounds : bounds_of_solids(client.replica.world(), *preview.ghost->build);
        return {bounds.low + preview.ghost->offset, bounds.high + preview.ghost->offset};
    }
    if (const std::optional<Frame> frame = preview.motion ? client.editor.frame() : std::nullopt) {
        const Vec3 center = preview.motion->apply(frame->center);
        return {center - frame->size / 2.0, center + frame->size / 2.0};
    }
    return pieces.empty() ? Bounds() : bounds_of_solids(client.replica.world(), Build{pieces.back()});
}

/// The land that the piece in hand would claim.
val claim_to_js(const Client& client) {
    const PieceToolState& tool = client.editor.pieces().state();
    const bool is_in_hand = !tool.ghosts.empty() && tool.target == ObjectId::none;
    const PlayerId player = client.replica.player();
    const auto claim = is_in_hand ? claim_of(client.replica.rules().game, tool.ghosts.back(), player) : std::nullopt;
    return claim ? area_to_js(ObjectId::none, *claim, player) : val::null();
}

val loss_to_js(const std::optional<ClaimLoss>& loss) {
    return loss ? object_of({{"endsClaim", val(loss->ends_claim)}, {"stranded", val(loss->stranded)}}) : val::null();
}

val ghost_to_js(const Client& client) {
    const Bounds bounds = bounds_in_hand(client);
    if (bounds.empty()) {
        return val::null();
    }
    const Editor& editor = client.editor;
    const PieceToolState& tool = editor.pieces().state();
    const Ghost ghost = editor.preview().ghost.value_or(Ghost());
    const bool is_of_copies = ghost.build && !ghost.replaces_selection && editor.tool() != Tool::paint;
    const std::size_t count = is_of_copies ? ghost.build->size() : tool.ghosts.size();
    return object_of({{"bounds", to_js(bounds)},
                      {"offset", to_js(ghost.offset)},
                      {"replacesSelection", val(ghost.replaces_selection)},
                      {"count", val(std::max<std::size_t>(count, 1))},
                      {"price", to_js(editor.is_on_grid() ? tool.price : ghost.price)},
                      {"claim", claim_to_js(client)},
                      {"endsClaim", val(tool.ends_claim)},
                      {"stranded", val(tool.stranded + editor.preview().claim_loss.stranded)},
                      {"refund", to_js(tool.refund)},
                      {"refusal", client.refusal_to_js(editor.refusal())}});
}

val turn_to_js(const KeyTurn& turn) {
    return object_of({{"count", val(turn.count)}, {"axis", to_js(turn.axis)}, {"degrees", val(turn.degrees)}});
}

val number_or_null(const std::optional<double>& number) {
    return number ? val(*number) : val::null();
}

val state(const Client& client) {
    const Editor& editor = client.editor;
    return object_of({{"isLive", val(client.replica.is_live())},
                      {"isLoaded", val(client.replica.is_loaded())},
                      {"farewell", to_js(client.replica.farewell())},
                      {"unanswered", val(client.replica.unanswered())},
                      {"undoCount", val(client.replica.undo_depth().undo)},
                      {"redoCount", val(client.replica.undo_depth().redo)},
                      {"partCount", val(client.replica.census().parts)},
                      {"pieceCount", val(client.replica.census().pieces)},
                      {"tool", to_js(editor.tool())},
                      {"isSelecting", val(editor.is_selecting())},
                      {"isOnGrid", val(editor.is_on_grid())},
                      {"pieceOptions", to_js(editor.pieces().options())},
                      {"pieceTool", to_js(editor.pieces().state())},
                      {"selectedCount", val(editor.selection().ids().size())},
                      {"copiedCount", val(editor.clipboard().size())},
                      {"undergroundCount", val(editor.underground_count())},
                      {"unconfirmed", loss_to_js(editor.unconfirmed())},
                      {"isCarrying", val(editor.is_carrying())},
                      {"hovered", to_js(editor.hovered())},
                      {"ghost", ghost_to_js(client)},
                      {"isJudged", val(editor.preview().is_judged)},
                      {"motion", to_js(editor.preview().motion)},
                      {"handles", array_of(editor.handles(), [](const Handle& handle) { return to_js(handle); })},
                      {"pulled", number_or_null(editor.preview().amount)},
                      {"lastTurn", turn_to_js(editor.last_turn())},
                      {"cut", number_or_null(editor.sight().cut)},
                      {"rectangle", to_js(editor.rectangle())}});
}

/// Nothing for what keeps its own colours.
std::optional<Color> ghost_color_of(const Editor& editor) {
    const PieceToolOptions& options = editor.pieces().options();
    if (editor.refusal()) {
        return options.refused_color;
    }
    return editor.is_on_grid() ? std::optional(options.allowed_color) : std::nullopt;
}

/// It is the one that is shown, for as long as its objects are the same.
std::shared_ptr<const Build> ghost_build_of(const Client& client) {
    if (const std::optional<Ghost>& ghost = client.editor.preview().ghost) {
        return ghost->build;
    }
    const std::vector<Piece>& pieces = client.editor.pieces().state().ghosts;
    const std::shared_ptr<const Build>& shown = client.shown_ghost.build;
    Build build(pieces.begin(), pieces.end());
    return shown && *shown == build ? shown : std::make_shared<Build>(std::move(build));
}

val take_ghost(Client& client) {
    const std::shared_ptr<const Build> build = ghost_build_of(client);
    const std::optional<Color> color = ghost_color_of(client.editor);
    if (build == client.shown_ghost.build && color == client.shown_ghost.color) {
        return val::null();
    }
    const World& world = client.replica.world();
    client.shown_ghost = {build, color, bounds_of_solids(world, *build)};
    return object_of({{"drawing", to_js(drawing_of(*build, world.grid()))}, {"color", to_js(color)}});
}

}  // namespace

void bind_state(const ClientClass& client) {
    client.function("state", &state).function("takeGhost", &take_ghost);
}

}  // namespace trowel::wasm
