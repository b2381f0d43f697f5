#include "client.hpp"
#include "game_values.hpp"

namespace trowel::wasm {
namespace {

val loss_to_js(const std::optional<ClaimLoss>& loss) {
    return loss ? object_of({{"endsClaim", val(loss->ends_claim)}, {"stranded", val(loss->stranded)}}) : val::null();
}

val ghost_to_js(const JsClient& client) {
    const std::optional<GhostState> ghost = client.core.ghost_state();
    if (!ghost) {
        return val::null();
    }
    return object_of(
        {{"bounds", to_js(ghost->bounds)},
         {"offset", to_js(ghost->offset)},
         {"replacesSelection", val(ghost->replaces_selection)},
         {"count", val(ghost->count)},
         {"price", to_js(ghost->price)},
         {"claim", ghost->claim ? area_to_js(ObjectId::none, *ghost->claim, client.core.replica()) : val::null()},
         {"endsClaim", val(ghost->claim_loss.ends_claim)},
         {"stranded", val(ghost->claim_loss.stranded)},
         {"refund", to_js(ghost->refund)},
         {"support", to_js(ghost->support)},
         {"collapsing", val(ghost->collapsing)},
         {"health", to_js(ghost->health)},
         {"refusal", client.refusal_to_js(ghost->refusal)}});
}

val turn_to_js(const KeyTurn& turn) {
    return object_of({{"count", val(turn.count)}, {"axis", to_js(turn.axis)}, {"degrees", val(turn.degrees)}});
}

val number_or_null(const std::optional<double>& number) {
    return number ? val(*number) : val::null();
}

val state(const JsClient& client) {
    const Editor& editor = client.core.editor();
    return object_of({{"isLive", val(client.core.replica().is_live())},
                      {"isLoaded", val(client.core.replica().is_loaded())},
                      {"disconnectReason", to_js(client.core.replica().disconnect_reason())},
                      {"farewell", to_js(client.core.replica().disconnect_reason())},
                      {"unanswered", val(client.core.replica().unanswered())},
                      {"undoCount", val(client.core.replica().undo_depth().undo)},
                      {"redoCount", val(client.core.replica().undo_depth().redo)},
                      {"partCount", val(client.core.replica().object_counts().parts)},
                      {"pieceCount", val(client.core.replica().object_counts().pieces)},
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

val take_collapsing(JsClient& client) {
    return to_js(client.core.take_collapsing());
}

val take_ghost(JsClient& client) {
    const std::optional<GhostDrawing> ghost = client.core.take_ghost();
    return ghost ? object_of({{"drawing", to_js(ghost->drawing)}, {"color", to_js(ghost->color)}}) : val::null();
}

}  // namespace

void bind_state(const ClientClass& client) {
    client.function("state", &state).function("takeGhost", &take_ghost).function("takeCollapsing", &take_collapsing);
}

}  // namespace trowel::wasm
