#include "client.hpp"

using namespace trowel;
using namespace trowel::c;

namespace {

trowel_claim_loss loss_of(const ClaimLoss& loss) {
    return {to_flag(loss.ends_claim), narrowed(loss.stranded)};
}

trowel_pixel pixel_of(const Pixel& pixel) {
    return {pixel.x, pixel.y};
}

trowel_ghost ghost_of(const GhostState& ghost, Loan& loan) {
    return {.status = status_of(ghost.refusal),
            .detail = ghost.refusal ? loan.text(ghost.refusal->detail) : "",
            .bounds = to_c(ghost.bounds),
            .offset = to_c(ghost.offset),
            .replaces_selection = to_flag(ghost.replaces_selection),
            .objects = narrowed(ghost.count),
            .price = lend(ghost.price, loan),
            .price_count = ghost.price.size(),
            .refund = lend(ghost.refund, loan),
            .refund_count = ghost.refund.size(),
            .claim = loan.optional(ghost.claim, converted),
            .claim_loss = loss_of(ghost.claim_loss),
            .support = lend(ghost.support, loan),
            .health = lend(ghost.health, loan),
            .collapsing = narrowed(ghost.collapsing)};
}

void add_tool(const Editor& editor, Loan& loan, trowel_client_state& state) {
    const PieceToolState& pieces = editor.pieces().state();
    state.tool = static_cast<std::int32_t>(editor.tool());
    state.piece = loan.text(pieces.piece);
    state.variant = loan.text(pieces.variant);
    const bool offers_upgrade = pieces.mode == PieceMode::upgrade && !pieces.ghosts.empty();
    state.upgrade = offers_upgrade ? loan.text(pieces.ghosts.front().name) : "";
    state.held = to_c(pieces.held);
    state.hovered = to_c(editor.hovered());
    state.target = to_c(pieces.target);
    state.selected_objects = narrowed(editor.selection().ids().size());
    state.copied_objects = narrowed(editor.clipboard().size());
    state.underground_objects = narrowed(editor.underground_count());
    state.is_carrying = to_flag(editor.is_carrying());
    state.is_judged = to_flag(editor.preview().is_judged);
    state.cut = lend(editor.sight().cut, loan);
    state.unconfirmed = loan.optional(editor.unconfirmed(), loss_of);
    const std::optional<Piece> written_on = editor.world().piece(editor.writing());
    const std::optional<Sign> sign = written_on ? editor.world().grid().sign_on(*written_on) : std::nullopt;
    state.writing = sign ? loan.text(sign->text) : nullptr;
}

void add_gesture(const Editor& editor, Loan& loan, trowel_client_state& state) {
    state.motion = loan.optional(editor.preview().motion, [](const Motion& motion) { return to_c(motion); });
    state.handles = loan.list(editor.handles(), [&](const Handle& handle) {
        return trowel_handle{handle.axis,
                             handle.sign,
                             loan.list(handle.path, pixel_of),
                             handle.path.size(),
                             to_flag(handle.is_far),
                             to_flag(handle.is_active)};
    });
    state.handle_count = editor.handles().size();
    state.pulled = lend(editor.preview().amount, loan);
    state.rectangle = loan.optional(editor.rectangle(), [](const trowel::Rectangle& rectangle) {
        return trowel_rectangle{pixel_of(rectangle.low), pixel_of(rectangle.high)};
    });
    state.pivot = lend(editor.pivot(), loan);
}

void add_guides(const Guides& guides, Loan& loan, trowel_client_state& state) {
    state.picked_point = lend(guides.point, loan);
    state.measured_from = lend(guides.from, loan);
    state.measured_to = lend(guides.to, loan);
    state.picked_face = lend(guides.picked_face, loan);
    state.picked_face_count = guides.picked_face.size();
    state.pointed_face = lend(guides.pointed_face, loan);
    state.pointed_face_count = guides.pointed_face.size();
}

}  // namespace

trowel_status trowel_client_get_state(const trowel_client* client, const trowel_client_state** state) {
    return showing(client, [&](const Client& core, Loan& loan) {
        trowel_client_state made{};
        made.ghost = loan.optional(core.ghost_state(), [&](const GhostState& ghost) { return ghost_of(ghost, loan); });
        add_tool(core.editor(), loan, made);
        add_gesture(core.editor(), loan, made);
        add_guides(core.editor().preview().guides, loan, made);
        return give(state, loan.keep(made));
    });
}
