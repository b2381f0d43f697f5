#include "client/ghost_view.hpp"

#include "base/existing.hpp"
#include "world/decay.hpp"

#include <trowel/rules/free_pieces.hpp>
#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/rules/visibility.hpp>

namespace trowel {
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

std::optional<Color> ghost_color_of(const Editor& editor) {
    const PieceToolOptions& options = editor.pieces().options();
    if (editor.refusal()) {
        return options.refused_color;
    }
    if (const std::optional<BoundedValue>& support = editor.pieces().state().support.weakest) {
        return color_of_support(support->share());
    }
    return editor.is_on_grid() ? std::optional(options.allowed_color) : std::nullopt;
}

/// What a piece that is being carried has on it, where that would go.
void add_load(const World& world, ObjectId held, const Piece& ghost, Build& build) {
    if (!world.stands(held)) {
        return;
    }
    const Spot from = pose_of(existing(world.piece(held)), world.lattice()).spot();
    const Spot to = pose_of(ghost, world.lattice()).spot();
    const Motion motion{to.rotation * from.rotation.inverse(), from.position, to.position - from.position};
    for (const ObjectId id : with_carried(world, {held})) {
        if (Result<Object> after = moved(existing(world.object(id)), motion, world.lattice()); after && id != held) {
            build.push_back(std::move(*after));
        }
    }
}

std::optional<BoundedValue> visible_health_of(const EditSession& session, ObjectId id) {
    const std::optional<BoundedValue> health = health_of(session.world(), id);
    return health && may_see(session.rules(), session.world(), session.player(), {Holder::of(id), health_trait})
               ? health
               : std::nullopt;
}

std::optional<Area> claim_in_hand(const Editor& editor) {
    const PieceToolState& tool = editor.pieces().state();
    if (tool.ghosts.empty() || tool.target != ObjectId::none) {
        return std::nullopt;
    }
    return claim_of(editor.session().rules().game, tool.ghosts.back(), editor.session().player());
}

}  // namespace

std::optional<GhostDrawing> GhostView::take(const Editor& editor) {
    const std::shared_ptr<const Build> build = build_in_hand(editor);
    const std::optional<Color> color = ghost_color_of(editor);
    if (build == build_ && color == color_) {
        return std::nullopt;
    }
    build_ = build;
    color_ = color;
    bounds_ = bounds_of_solids(editor.world(), *build);
    return GhostDrawing{drawing_of(*build, editor.world().grid()), color};
}

std::optional<GhostState> GhostView::state(const Editor& editor) const {
    const Bounds bounds = bounds_in_hand(editor);
    if (bounds.empty()) {
        return std::nullopt;
    }
    const PieceToolState& tool = editor.pieces().state();
    const Ghost ghost = editor.preview().ghost.value_or(Ghost());
    const bool is_of_copies = ghost.build && !ghost.replaces_selection && editor.tool() != Tool::paint;
    return GhostState{
        .bounds = bounds,
        .offset = ghost.offset,
        .replaces_selection = ghost.replaces_selection,
        .count = std::max<std::size_t>(is_of_copies ? ghost.build->size() : tool.ghosts.size(), 1),
        .price = editor.is_on_grid() ? tool.price : ghost.price,
        .refund = tool.refund,
        .claim = claim_in_hand(editor),
        .claim_loss = {.ends_claim = tool.ends_claim, .stranded = tool.stranded + editor.preview().claim_loss.stranded},
        .refusal = editor.refusal(),
        .support = support_in_hand(editor).weakest,
        .collapsing = support_in_hand(editor).collapsing.size(),
        .health = visible_health_of(editor.session(), tool.target)};
}

/// It stays the same pointer for as long as its objects are the same.
std::shared_ptr<const Build> GhostView::build_in_hand(const Editor& editor) const {
    if (const std::optional<Ghost>& ghost = editor.preview().ghost) {
        return ghost->build;
    }
    const std::vector<Piece>& pieces = editor.pieces().state().ghosts;
    Build build(pieces.begin(), pieces.end());
    if (pieces.size() == 1) {
        add_load(editor.world(), editor.pieces().state().held, pieces.front(), build);
    }
    return build_ && *build_ == build ? build_ : std::make_shared<Build>(std::move(build));
}

Bounds GhostView::bounds_in_hand(const Editor& editor) const {
    const Preview& preview = editor.preview();
    if (const std::optional<Ghost>& ghost = preview.ghost) {
        const Bounds bounds = ghost->build == build_ ? bounds_ : bounds_of_solids(editor.world(), *ghost->build);
        return {bounds.low + ghost->offset, bounds.high + ghost->offset};
    }
    if (const std::optional<Frame> frame = preview.motion ? editor.frame() : std::nullopt) {
        const Vec3 center = preview.motion->apply(frame->center);
        return {center - frame->size / 2.0, center + frame->size / 2.0};
    }
    const std::vector<Piece>& pieces = editor.pieces().state().ghosts;
    return pieces.empty() ? Bounds() : bounds_of_solids(editor.world(), Build{pieces.back()});
}

}  // namespace trowel
