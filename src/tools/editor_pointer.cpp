#include "tools/handle_layout.hpp"
#include "tools/proposals/proposal.hpp"

#include <trowel/rules/free_pieces.hpp>

#include <algorithm>
#include <utility>

// The editor's presses, clicks and drags.
namespace trowel {

void Editor::move_pointer(const Pixel& pixel) {
    pointer_ = pixel;
    tapped_.reset();
    const auto* click = std::get_if<Click>(&gesture_);
    if (click != nullptr && is_selecting() && glm::distance(click->start, pixel) > click_slop) {
        start_gesture(*click);
    }
    refresh();
}

void Editor::tap(const Pixel& pixel) {
    tapped_ = sight_.line_through(pixel);
    pieces_.forget_grab();
    refresh();
}

void Editor::set_cursor_captured(bool captured) {
    is_cursor_captured_ = captured;
    refresh();
}

void Editor::lose_pointer() {
    pointer_.reset();
    refresh();
}

std::optional<Pixel> Editor::aimed_pixel() const {
    return is_cursor_captured_ ? sight_.view.size() / 2.0 : pointer_;
}

std::optional<Sightline> Editor::aimed_line() const {
    const std::optional<Sightline> line = pointer_line();
    return line ? std::optional(sight_.past_hidden(world(), *line)) : std::nullopt;
}

/// What is locked counts as nothing, as the ground does.
Hit Editor::selectable_at(const Pixel& pixel) const {
    Hit hit = aim(pixel).value_or(Hit());
    hit.object = sight_.locked.contains(world(), hit.object) ? ObjectId::none : hit.object;
    return hit;
}

std::optional<Sightline> Editor::pointer_line() const {
    const std::optional<Pixel> pixel = aimed_pixel();
    return tapped_ || !pixel ? tapped_ : sight_.line_through(*pixel);
}

bool Editor::has_selection_at(const Pixel& pixel) const {
    std::vector<Handle> handles = handles_;
    return handle_at(handles, pixel) != nullptr || selection_.contains(selectable_at(pixel).object);
}

std::optional<Rectangle> Editor::rectangle() const {
    const auto* marquee = std::get_if<Marquee>(&gesture_);
    return marquee != nullptr ? std::optional(marquee->rectangle) : std::nullopt;
}

void Editor::press(bool extend) {
    if (is_on_grid()) {
        pieces_.press();
        return;
    }
    cancel();
    const std::optional<Pixel> pixel = aimed_pixel();
    if (!pixel) {
        return;
    }
    const auto handle = std::ranges::find_if(handles_, &Handle::is_active);
    if (const std::optional<Frame> held = handle != handles_.end() ? frame() : std::nullopt) {
        proposal_ = propose_pull(*this, *held, *handle, *pixel);
        proposal_->regrab();
        gesture_ = Pull{*handle};
    } else {
        const Hit hit = tool_ == Tool::pipette ? aim(*pixel).value_or(Hit()) : selectable_at(*pixel);
        gesture_ = Click{pointer_.value_or(*pixel), hit.object, hit.point, extend};
    }
    if (proposal_) {
        proposal_->set_pressed(true);
    }
    refresh();
}

void Editor::start_gesture(Click click) {
    // Shift draws a rectangle from anywhere, since a build on a baseplate leaves no empty place to start from.
    if (click.extend || !world().stands(click.object)) {
        gesture_ = Marquee{{}, is_cursor_captured_ ? sight_.view.size() / 2.0 : click.start, click.extend};
        return;
    }
    if (!selection_.contains(click.object)) {
        selection_.set(with_held_groups({click.object}));
    }
    // So that what is carried is seen to come along.
    selection_.set(with_carried(world(), selection_.ids()));
    proposal_ = propose_drag(*this, click.object, click.point);
    proposal_->regrab();
    gesture_ = Pull();
    has_stale_verdict_ = true;
}

std::optional<Refusal> Editor::release() {
    if (is_on_grid()) {
        return release_on_grid();
    }
    const auto* click = std::get_if<Click>(&gesture_);
    if (proposal_ && !std::holds_alternative<Idle>(gesture_)) {
        return finish_proposal(click != nullptr && click->extend);
    }
    if (click != nullptr && tool_ == Tool::pipette) {
        sample(click->object);
    } else if (click != nullptr) {
        select_clicked(*click);
    } else if (const auto* marquee = std::get_if<Marquee>(&gesture_)) {
        select_within(*marquee);
    }
    cancel();
    return std::nullopt;
}

std::optional<Refusal> Editor::put_down() {
    if (tool_ != Tool::build && tool_ != Tool::paste) {
        return std::nullopt;
    }
    const std::optional<Refusal> refusal = finish_proposal(false);
    if (!refusal) {
        tapped_.reset();
        refresh();
    }
    return refusal;
}

std::optional<Refusal> Editor::hold_nudge(const Vec3& direction) {
    if (const auto* nudging = std::get_if<Nudging>(&gesture_); nudging != nullptr && nudging->direction == direction) {
        proposal_->repeat();
        refresh();
        return std::nullopt;
    }
    std::optional<Refusal> refusal = is_nudging() ? release() : std::nullopt;
    const std::optional<Nudge> nudge =
        std::holds_alternative<Idle>(gesture_) ? nudge_toward(*this, direction) : std::nullopt;
    if (!nudge || refusal) {
        return refusal;
    }
    Result<std::unique_ptr<Proposal>> proposal = propose_nudge(*this, *nudge);
    if (!proposal) {
        return proposal.refusal();
    }
    proposal_ = std::move(*proposal);
    gesture_ = Nudging{direction};
    has_stale_verdict_ = true;
    refresh();
    return std::nullopt;
}

std::optional<Refusal> Editor::finish_proposal(bool extend) {
    if (const std::optional<Vec3> point = preview_.guides.point; point && tool_ == Tool::pivot) {
        set_tool(lasting_tool_);
        set_pivot(point);
        return std::nullopt;
    }
    if (proposal_->pick()) {
        cancel();
        return std::nullopt;
    }
    std::optional<Command> command = proposal_->command();
    if (!command) {
        std::optional<Refusal> flaw = proposal_->flaw();
        cancel();
        return flaw;
    }
    const std::optional<Refusal> refusal = submit(std::move(*command));
    if (!refusal && proposal_ && proposal_->unpick()) {
        refresh();
    }
    if (!refusal && tool_ == Tool::paste && !extend) {
        select(selection_.ids());
    }
    return refusal;
}

bool Editor::cancel() {
    const bool was_busy = pieces_.abandon() || !std::holds_alternative<Idle>(gesture_);
    gesture_ = Idle();
    if (is_selecting()) {
        proposal_.reset();
    } else if (proposal_) {
        proposal_->set_pressed(false);
    }
    refresh();
    return was_busy;
}

void Editor::select_clicked(const Click& click) {
    const std::vector<ObjectId> clicked = clicked_objects(click.object, click.extend);
    active_ = click.object;
    if (!click.extend) {
        selection_.set(clicked);
    } else if (selection_.contains(click.object)) {
        selection_.remove(clicked);
    } else {
        selection_.add(clicked);
    }
}

void Editor::select_within(const Marquee& marquee) {
    if (!marquee.extend) {
        selection_.set({});
    }
    const std::vector<ObjectId> within = world().objects_centered_in(sight_.view.region_behind(marquee.rectangle));
    selection_.add(with_held_groups(sight_.shown_of(world(), within)));
}

/// For the paint tool it takes a part's look, and otherwise all that is needed to build another.
void Editor::sample(ObjectId id) {
    if (const std::optional<Piece> piece = world().piece(id)) {
        set_tool(Tool::place);
        pieces_.hold_new(piece->name, piece->variant);
    } else if (const std::optional<Part> part = world().part(id)) {
        Part& own = settings_.part;
        own.material = part->material;
        own.color = part->color;
        own.transparency = part->transparency;
        own.reflectance = part->reflectance;
        if (lasting_tool_ != Tool::paint) {
            own.solid = {.shape = part->solid.shape, .size = part->solid.size};
        }
        set_tool(lasting_tool_ == Tool::paint ? Tool::paint : Tool::build);
    }
}

}  // namespace trowel
