#include "client.hpp"
#include "game_values.hpp"

#include <trowel/rules/time_of_day.hpp>
#include <trowel/tools/lights_and_signs.hpp>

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

/// In pixels, and null if there is nothing to draw.
val guides_to_js(const Editor& editor) {
    const Guides& guides = editor.preview().guides;
    const std::optional<Vec3> pivot = editor.pivot();
    const std::vector<ObjectId>& ids = editor.selection().ids();
    const auto part = ids.size() == 1 && !editor.preview().motion ? editor.world().part(ids.front()) : std::nullopt;
    const std::vector<Vec3> cone = part ? cone_outline_of(*part) : std::vector<Vec3>();
    if (guides == Guides() && !pivot && cone.empty()) {
        return val::null();
    }
    const auto pixel_of = [&](const std::optional<Vec3>& point) {
        return point ? editor.sight().view.pixel_of(*point) : std::nullopt;
    };
    const auto outline_of = [&](const std::vector<Vec3>& corners) {
        const bool is_in_front =
            std::ranges::all_of(corners, [&](const Vec3& each) { return pixel_of(each).has_value(); });
        return array_of(is_in_front ? corners : std::vector<Vec3>(),
                        [&](const Vec3& each) { return to_js(pixel_of(each)); });
    };
    const Motion motion = editor.preview().motion.value_or(Motion());
    return object_of({{"point", to_js(pixel_of(guides.point))},
                      {"pivot", pivot ? to_js(pixel_of(motion.apply(*pivot))) : val::null()},
                      {"from", to_js(pixel_of(guides.from))},
                      {"to", to_js(pixel_of(guides.to))},
                      {"span", guides.from && guides.to ? to_js(*guides.to - *guides.from) : val::null()},
                      {"cone", outline_of(cone)},
                      {"pickedFace", outline_of(guides.picked_face)},
                      {"pointedFace", outline_of(guides.pointed_face)}});
}

val writing_to_js(const Editor& editor) {
    const std::optional<Piece> piece = editor.world().piece(editor.writing());
    const std::optional<Sign> sign = piece ? editor.world().grid().sign_on(*piece) : std::nullopt;
    return sign ? to_js(sign->text) : val::null();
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
                      {"guides", guides_to_js(editor)},
                      {"pivot", to_js(editor.pivot())},
                      {"writing", writing_to_js(editor)},
                      {"isAwaitingGroup", val(editor.awaited_group() != GroupId::none)},
                      {"hasHidden", val(!editor.sight().hidden.empty())},
                      {"hasLocked", val(!editor.sight().locked.empty())},
                      {"hour", val(time_of_day(editor.session().rules().game, editor.world()))},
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
