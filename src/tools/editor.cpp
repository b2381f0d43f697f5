#include "geometry/axes.hpp"
#include "rules/build_geometry.hpp"
#include "rules/targets.hpp"
#include "tools/confirming_session.hpp"
#include "tools/frame.hpp"
#include "tools/handle_layout.hpp"
#include "tools/proposals/proposal.hpp"
#include "world/id_lists.hpp"

#include <trowel/rules/builds.hpp>

#include <algorithm>
#include <utility>

// The editor's tools, and what it shows. The other editor_*.cpp files have what input does with them.
namespace trowel {
namespace {

bool selects(Tool tool) {
    return tool == Tool::select || tool == Tool::translate || tool == Tool::turn || tool == Tool::resize;
}

/// Nothing unless it is one of the grid tool's modes.
std::optional<PieceMode> mode_of(Tool tool) {
    constexpr auto modes = std::to_array<std::pair<Tool, PieceMode>>({
        {Tool::place, PieceMode::place},
        {Tool::move, PieceMode::move},
        {Tool::remove, PieceMode::remove},
        {Tool::repair, PieceMode::repair},
        {Tool::upgrade, PieceMode::upgrade},
    });
    const auto found = std::ranges::find(modes, tool, &std::pair<Tool, PieceMode>::first);
    return found != modes.end() ? std::optional(found->second) : std::nullopt;
}

bool has_use_for(const Game& game, Tool tool) {
    if (tool == Tool::build || tool == Tool::paint || tool == Tool::resize || tool == Tool::extend) {
        return game.parts.allowed;
    }
    if (tool == Tool::repair || tool == Tool::upgrade) {
        return std::ranges::any_of(game.grid.palette, [&](const PieceKind& kind) {
            return tool == Tool::repair ? kind.max_health > 0 : !kind.upgrades_to.empty();
        });
    }
    return mode_of(tool) ? !game.grid.palette.empty() : tool != Tool::paste;
}

/// Null for a tool that has none of its own.
std::unique_ptr<Proposal> proposal_of(Tool tool, const Editor& editor) {
    switch (tool) {
    case Tool::build:
        return propose_part(editor);
    case Tool::paint:
        return propose_paint(editor);
    case Tool::extend:
        return propose_extension(editor);
    case Tool::measure:
        return propose_measure(editor);
    case Tool::pivot:
        return propose_pivot(editor);
    default:
        return nullptr;
    }
}

double degrees_turned(const PieceKind& kind, const std::optional<Placement>& from, const std::optional<Placement>& to) {
    if (kind.form.slot != SlotKind::free) {
        return kind.form.slot == SlotKind::wall ? 180 : 90;
    }
    return from && from->spot && to && to->spot ? (to->spot->rotation * from->spot->rotation.inverse()).angles().y : 0;
}

/// Of the ghost, or else of the selection where the preview has it.
std::size_t count_underground(const World& world, const Selection& selection, const Preview& preview) {
    const auto is_buried = [&](Solid solid, const Motion& motion) {
        solid.position = motion.apply(solid.position);
        solid.rotation = motion.rotation == Rotation() ? solid.rotation : motion.rotation * solid.rotation;
        return is_underground(world, bounds_of(solid));
    };
    const auto is_hidden = [&](const Object& object, const Motion& motion) {
        const auto* part = std::get_if<Part>(&object);
        return part != nullptr ? is_buried(part->solid, motion)
                               : std::ranges::all_of(world.solids_of(object),
                                                     [&](const Solid& solid) { return is_buried(solid, motion); });
    };
    if (const std::optional<Ghost>& ghost = preview.ghost) {
        return static_cast<std::size_t>(std::ranges::count_if(
            *ghost->build, [&](const Object& object) { return is_hidden(object, {.offset = ghost->offset}); }));
    }
    return static_cast<std::size_t>(std::ranges::count_if(selection.ids(), [&](ObjectId id) {
        const std::optional<Object> object = world.object(id);
        return object && is_hidden(*object, preview.motion.value_or(Motion()));
    }));
}

}  // namespace

Editor::Editor(EditSession& session)
    : session_(session), confirming_(std::make_unique<ConfirmingSession>(session)), pieces_(*confirming_) {}

Editor::~Editor() = default;

bool Editor::is_selecting() const {
    return selects(tool_);
}

bool Editor::is_on_grid() const {
    return mode_of(tool_).has_value();
}

void Editor::set_tool(Tool tool) {
    if (!has_use_for(session_.rules().game, tool) || (tool == Tool::pivot && selection_.ids().empty())) {
        return;
    }
    if (tool == Tool::build && tool_ == Tool::build) {
        // The ghost keeps its turns.
        cancel();
    } else {
        take_up(tool, proposal_of(tool, *this));
    }
}

void Editor::hold(Build build) {
    take_up(Tool::paste, propose_paste(*this, std::move(build)));
}

void Editor::take_up(Tool tool, std::unique_ptr<Proposal> proposal) {
    if (tool != tool_ || tool == Tool::paste) {
        tapped_.reset();
    }
    tool_ = tool;
    lasting_tool_ = tool == Tool::pipette || tool == Tool::paste || tool == Tool::pivot ? lasting_tool_ : tool;
    gesture_ = Idle();
    proposal_ = std::move(proposal);
    aimed_part_ = ObjectId::none;
    is_carrying_parts_ = false;
    if (is_on_grid()) {
        selection_.set({});
    }
    pieces_.set_mode(mode_of(tool).value_or(PieceMode::place));
    if (tool == Tool::place && pieces_.state().piece.empty()) {
        const std::vector<PieceKind>& palette = session_.rules().game.grid.palette;
        const auto for_sale = std::ranges::find_if(palette, &PieceKind::for_sale);
        pieces_.hold_new((for_sale != palette.end() ? *for_sale : palette.front()).name);
    }
    preview_ = {};
    has_stale_verdict_ = true;
    refresh();
}

void Editor::set_settings(EditorSettings settings) {
    settings_ = std::move(settings);
    refresh();
}

void Editor::set_view(const View& view) {
    sight_.view = view;
    refresh();
}

void Editor::set_cut(std::optional<double> height) {
    sight_.cut = height;
    refresh();
}

void Editor::interrupt() {
    cancel();
    if (tool_ == Tool::move) {
        set_tool(Tool::move);
    }
}

void Editor::back_out() {
    if (cancel()) {
        return;
    }
    if (proposal_ && proposal_->unpick()) {
        refresh();
        return;
    }
    awaited_group_ = GroupId::none;
    const bool was_carrying = is_carrying();
    if (is_on_grid()) {
        put_back_parts();
        pieces_.cancel();
    }
    if (tool_ == Tool::select) {
        selection_.set({});
    } else if (!was_carrying) {
        set_tool(tool_ == lasting_tool_ ? Tool::select : lasting_tool_);
    }
}

std::optional<Refusal> Editor::turn(const Vec3& axis) {
    if (is_on_grid() && !is_carrying_parts_) {
        const PieceKind* kind = world().grid().kind_named(pieces_.state().piece);
        if (axis == up && kind != nullptr) {
            const std::optional<Placement> before = pieces_.state().aimed;
            pieces_.rotate();
            last_turn_ = {last_turn_.count + 1, up, degrees_turned(*kind, before, pieces_.state().aimed)};
        } else if (axis == up && tool_ == Tool::upgrade) {
            pieces_.rotate();
        }
        return std::nullopt;
    }
    suggest(std::nullopt);
    if (!proposal_) {
        const Result<Build> build = objects_of(world(), selection_.ids());
        const Rotation rotation = Rotation::about(nearest_axis(Mat3{1}, axis), 90);
        if (const std::optional<Vec3> point = pivot()) {
            return submit(Reposition{selection_.ids(), {rotation, *point}});
        }
        return build ? submit(Reposition{selection_.ids(),
                                         turning_in_place(*build, rotation, settings_.drag_increment, world().grid())})
                     : std::nullopt;
    }
    const Result<Vec3> taken = proposal_->turn(axis);
    if (!taken) {
        return taken.refusal();
    }
    last_turn_ = {last_turn_.count + 1, *taken, 90};
    has_stale_verdict_ = true;
    refresh();
    return std::nullopt;
}

std::optional<Refusal> Editor::mirror(int axis) {
    if (axis < 0 || axis > 2) {
        return Refusal(Reason::invalid, "A mirror is across x, y or z");
    }
    if (tool_ == Tool::paste) {
        const std::optional<Refusal> refusal = proposal_->mirror(axis);
        refresh();
        return refusal;
    }
    if (const std::optional<Vec3> point = pivot()) {
        const std::optional<Refusal> refusal = submit(Mirror{selection_.ids(), {axis, (*point)[axis]}});
        set_pivot(point);
        return refusal;
    }
    const Result<Build> build = objects_of(world(), selection_.ids());
    return build ? submit(Mirror{selection_.ids(), middle_plane(*build, axis, world().grid())}) : build.refusal();
}

void Editor::suggest(std::optional<Command> command) {
    if (is_selecting() && std::holds_alternative<Idle>(gesture_)) {
        proposal_ = command ? propose_exactly(*this, std::move(*command)) : nullptr;
        has_stale_verdict_ = true;
        refresh();
    }
}

void Editor::select(std::vector<ObjectId> ids) {
    if (!is_selecting()) {
        set_tool(selects(lasting_tool_) ? lasting_tool_ : Tool::select);
    }
    selection_.set(std::move(ids));
    selection_.prune(world());
    cancel();
}

std::optional<Refusal> Editor::submit(Command command) {
    cancel();
    const bool places_build = is_one_of<PlaceBuild>(command);
    const std::optional<Refusal> refusal = confirming_->submit(std::move(command));
    if (!refusal && places_build) {
        selection_.set(session_.last_created().ids());
        refresh();
    }
    return refusal;
}

void Editor::set_confirms_claim_loss(bool confirms) {
    confirming_->set_enabled(confirms);
}

std::optional<ClaimLoss> Editor::unconfirmed() const {
    return confirming_->unconfirmed();
}

std::optional<Refusal> Editor::confirm(bool is_wanted) {
    std::optional<Command> command = confirming_->take_waiting();
    if (!command) {
        return std::nullopt;
    }
    const std::optional<Refusal> refusal = is_wanted ? session_.submit(std::move(*command)) : std::nullopt;
    if (is_on_grid()) {
        tapped_.reset();
        set_tool(tool_);
    }
    return refusal;
}

void Editor::notice_answer(Sequence sequence, const Answer& answer) {
    const IdRange provisional = provisional_ids(sequence);
    const IdRange& confirmed = answer.created;
    confirming_->notice_answer(sequence, answer);
    pieces_.notice_answer(sequence, answer);
    const bool has_pivot = pivot_ && pivot_->selection_revision == selection_.revision();
    selection_.rename(provisional, confirmed);
    if (has_pivot) {
        pivot_->selection_revision = selection_.revision();
    }
    active_ = renamed(active_, provisional, confirmed);
    writing_ = renamed(writing_, provisional, confirmed);
    reversed_ = answer.reversed;
    if (auto* click = std::get_if<Click>(&gesture_)) {
        click->object = renamed(click->object, provisional, confirmed);
    }
    if (proposal_) {
        proposal_->rename(provisional, confirmed);
    }
}

void Editor::notice(const Changes& changes) {
    if (std::vector<ObjectId> reversed = std::exchange(reversed_, {}); is_selecting() && !proposal_) {
        select_standing(std::move(reversed));
    }
    select_awaited_group();
    has_stale_verdict_ = true;
    if (proposal_) {
        proposal_->notice(changes);
    }
    if (std::ranges::any_of(changes.object_ids(), [&](ObjectId id) { return selection_.contains(id); })) {
        selection_.prune(world());
        known_frame_.reset();
        known_underground_.reset();
        if (proposal_ && !proposal_->regrab()) {
            put_back_parts();
            cancel();
        }
    }
    refresh();
}

/// If none of them stands, the selection stays.
void Editor::select_standing(std::vector<ObjectId> ids) {
    std::erase_if(ids, [&](ObjectId id) { return !world().stands(id); });
    if (!ids.empty()) {
        selection_.set(std::move(ids));
    }
}

Adjustment::Kind Editor::adjustment_kind() const {
    if (tool_ == Tool::resize) {
        return selection_.ids().size() > 1 && settings_.resize_together ? Adjustment::Kind::scale
                                                                        : Adjustment::Kind::resize;
    }
    return tool_ == Tool::turn ? Adjustment::Kind::turn : Adjustment::Kind::move;
}

const std::optional<Frame>& Editor::frame() const {
    // A part can only grow along its own axes.
    const bool is_local = settings_.local_axes || (tool_ == Tool::resize && selection_.ids().size() == 1);
    if (!known_frame_ || known_frame_->selection_revision != selection_.revision() ||
        known_frame_->is_local != is_local) {
        const Result<Build> build = objects_of(world(), selection_.ids());
        known_frame_ = {selection_.revision(), is_local,
                        build ? std::optional(frame_around(*build, is_local, world().grid())) : std::nullopt};
        if (std::optional<Frame>& made = known_frame_->frame) {
            made->pivot = pivot();
        }
    }
    return known_frame_->frame;
}

/// Brings all that is shown up to date with the pointer, the view and the world.
void Editor::refresh() {
    const std::optional<Pixel> pixel = aimed_pixel();
    aim_on_grid();
    if (auto* marquee = std::get_if<Marquee>(&gesture_); marquee != nullptr && pixel) {
        marquee->rectangle = {glm::min(marquee->start, *pixel), glm::max(marquee->start, *pixel)};
    }
    refresh_preview(pixel);
    refresh_handles(pixel);
    const bool is_hovering = pixel && !proposal_ && !rectangle() && std::ranges::none_of(handles_, &Handle::is_active);
    hovered_ = is_hovering ? selectable_at(*pixel).object : ObjectId::none;
}

void Editor::refresh_preview(const std::optional<Pixel>& pixel) {
    if (!proposal_) {
        preview_ = {};
        return;
    }
    const bool has_changed = proposal_->follow(pixel);
    if (!std::exchange(has_stale_verdict_, false) && !has_changed) {
        return;
    }
    // Until it is judged again, the last verdict on the same command is the best guess, and does not flicker.
    std::optional<Refusal> last_refusal = has_changed ? std::nullopt : std::move(preview_.refusal);
    const std::size_t last_underground = preview_.underground;
    preview_ = proposal_->preview();
    preview_.refusal = std::move(last_refusal);
    preview_.underground = last_underground;
    preview_.is_judged = false;
    if (proposal_->size() <= most_judged_while_dragged) {
        judge_preview();
    }
}

void Editor::judge_preview() {
    if (proposal_ && !std::exchange(preview_.is_judged, true)) {
        const std::optional<Command> command = proposal_->command();
        preview_.refusal = command ? session_.check(*command) : proposal_->flaw();
        preview_.claim_loss = command && !preview_.refusal ? claim_loss_of(session_, *command) : ClaimLoss();
        preview_.support = command && !preview_.refusal
                               ? preview_support(session_.rules(), world(), Actor::as(session_.player()), *command)
                               : SupportPreview();
        preview_.underground = count_underground(world(), selection_, preview_);
    }
}

const std::optional<Refusal>& Editor::refusal() const {
    return is_on_grid() && !proposal_ ? pieces_.state().refusal : preview_.refusal;
}

std::size_t Editor::underground_count() const {
    if (preview_.ghost || preview_.motion) {
        return preview_.underground;
    }
    if (!known_underground_ || known_underground_->selection_revision != selection_.revision()) {
        known_underground_ = {selection_.revision(), count_underground(world(), selection_, {})};
    }
    return known_underground_->count;
}

void Editor::refresh_handles(const std::optional<Pixel>& pixel) {
    handles_.clear();
    const auto* pull = std::get_if<Pull>(&gesture_);
    const bool has_handles = is_selecting() && tool_ != Tool::select && (pull == nullptr || pull->handle);
    std::optional<Frame> shown = has_handles ? frame() : std::nullopt;
    if (!shown) {
        return;
    }
    if (shown->pivot) {
        *shown->pivot += preview_.motion.value_or(Motion()).offset;
    }
    if (pull == nullptr || !pull->handle) {
        shown->center += preview_.motion.value_or(Motion()).offset;
        handles_ = handles_of(adjustment_kind(), *shown, sight_.view);
        if (Handle* handle = pixel && !rectangle() ? handle_at(handles_, *pixel) : nullptr) {
            handle->is_active = true;
        }
        return;
    }
    const Handle& held = *pull->handle;
    const double grown = preview_.motion ? 0 : preview_.amount.value_or(0);
    shown->center += preview_.motion.value_or(Motion()).offset + shown->axes[held.axis] * (held.sign * grown);
    for (Handle& handle : handles_of(adjustment_kind(), *shown, sight_.view)) {
        if (handle.axis == held.axis && handle.sign == held.sign) {
            handle.is_active = true;
            handles_.push_back(std::move(handle));
        }
    }
}

}  // namespace trowel
