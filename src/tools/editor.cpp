#include <trowel/tools/editor.hpp>
#include <trowel/tools/ghost.hpp>

#include <algorithm>
#include <utility>

namespace trowel {

void Editor::set_tool(Tool tool) {
    const Game& game = session_.rules().game;
    if ((tool == Tool::build && !game.parts.allowed) || (tool >= Tool::place && game.grid.palette.empty())) {
        return;
    }
    tool_ = tool;
    if (is_on_grid()) {
        selection_.set({});
    }
    if (tool == Tool::move || tool == Tool::remove) {
        pieces_.set_mode(tool == Tool::move ? PieceMode::move : PieceMode::remove);
    } else {
        pieces_.set_mode(PieceMode::place);
    }
    if (tool == Tool::place && pieces_.state().piece.empty()) {
        pieces_.hold_new(game.grid.palette.front().name);
    }
    cancel();
}

void Editor::set_settings(EditorSettings settings) {
    settings_ = std::move(settings);
    refresh();
}

void Editor::set_view(const View& view) {
    view_ = view;
    refresh();
}

void Editor::move_pointer(const Pixel& pixel) {
    pointer_ = pixel;
    tapped_.reset();
    const auto* click = std::get_if<Click>(&gesture_);
    if (click != nullptr && tool_ == Tool::select && glm::distance(click->start, pixel) > settings_.click_slop) {
        start_gesture(*click);
    }
    refresh();
}

void Editor::tap(const Pixel& pixel) {
    tapped_ = view_.ray_through(pixel);
    refresh();
}

void Editor::set_cursor_captured(bool captured) {
    is_cursor_captured_ = captured;
    refresh();
}

std::optional<Pixel> Editor::aimed_pixel() const {
    return is_cursor_captured_ ? view_.size() / 2.0 : pointer_;
}

void Editor::lose_pointer() {
    pointer_.reset();
    refresh();
}

void Editor::press(bool extend) {
    if (is_on_grid()) {
        pieces_.press();
    } else if (const std::optional<Pixel> pixel = aimed_pixel()) {
        const Hit hit = aim(*pixel).value_or(Hit());
        gesture_ = Click{pointer_.value_or(*pixel), hit.object, hit.point, extend};
    }
}

std::optional<Refusal> Editor::release() {
    if (is_on_grid()) {
        return release_on_grid();
    }
    const auto gesture = std::exchange(gesture_, Idle());
    std::optional<Refusal> refusal;
    if (const auto* click = std::get_if<Click>(&gesture)) {
        refusal = finish(*click);
    } else if (const auto* marquee = std::get_if<Marquee>(&gesture)) {
        finish(*marquee);
    } else if (const auto* drag = std::get_if<Drag>(&gesture); drag != nullptr && drag->offset != Vec3{0}) {
        refusal = session_.submit(Translate{selection_.ids(), drag->offset});
    }
    refresh();
    return refusal;
}

std::optional<Refusal> Editor::release_on_grid() {
    const Sequence before = session_.last_sequence();
    const std::optional<Refusal> refusal = pieces_.release();
    // Otherwise a second tap on Place would buy another, beside the first.
    if (session_.last_sequence() != before) {
        tapped_.reset();
        refresh();
    }
    return refusal;
}

bool Editor::cancel() {
    const bool was_busy = pieces_.abandon() || !std::holds_alternative<Idle>(gesture_);
    gesture_ = Idle();
    refresh();
    return was_busy;
}

void Editor::back_out() {
    if (cancel()) {
        return;
    }
    const bool held_piece = tool_ == Tool::move && pieces_.state().held != ObjectId::none;
    if (is_on_grid()) {
        pieces_.cancel();
    }
    if (tool_ == Tool::select) {
        selection_.set({});
    } else if (!held_piece) {
        set_tool(Tool::select);
    }
}

void Editor::select(std::vector<ObjectId> ids) {
    set_tool(is_on_grid() ? Tool::select : tool_);
    selection_.set(std::move(ids));
    selection_.prune(session_.world());
}

std::optional<Refusal> Editor::delete_selection() {
    cancel();
    return selection_.ids().empty() ? std::nullopt : session_.submit(Demolish{selection_.ids()});
}

void Editor::notice_answer(Sequence sequence, const std::optional<Refusal>& refusal, const IdRange& provisional,
                           const IdRange& confirmed) {
    pieces_.notice_answer(sequence, refusal, provisional, confirmed);
    selection_.rename(provisional, confirmed);
    if (auto* click = std::get_if<Click>(&gesture_)) {
        click->object = renamed(click->object, provisional, confirmed);
    } else if (auto* drag = std::get_if<Drag>(&gesture_)) {
        drag->grip.object = renamed(drag->grip.object, provisional, confirmed);
    }
}

void Editor::notice(const Changes& changes) {
    if (std::ranges::any_of(changes.object_ids(), [&](ObjectId id) { return selection_.contains(id); })) {
        selection_.prune(session_.world());
        if (const auto* drag = std::get_if<Drag>(&gesture_)) {
            grab(drag->grip);
        }
    }
    refresh();
}

std::optional<Vec3> Editor::drag_offset() const {
    const auto* drag = std::get_if<Drag>(&gesture_);
    return drag != nullptr ? std::optional(drag->offset) : std::nullopt;
}

std::optional<Refusal> Editor::drag_refusal() const {
    const auto* drag = std::get_if<Drag>(&gesture_);
    return drag != nullptr ? drag->refusal : std::nullopt;
}

std::optional<Rectangle> Editor::rectangle() const {
    const auto* marquee = std::get_if<Marquee>(&gesture_);
    return marquee != nullptr ? std::optional(marquee->rectangle) : std::nullopt;
}

std::optional<Hit> Editor::aim(const Pixel& pixel) const {
    return Surroundings(session_.world()).cast_ray(view_.ray_through(pixel), settings_.aim_distance);
}

Landing Editor::landing_at(const Pixel& pixel) const {
    const Ray ray = view_.ray_through(pixel);
    const std::optional<Hit> hit = aim(pixel);
    return {hit ? hit->point : ray.origin, ray.direction};
}

/// Brings all that is shown up to date with the pointer, the view and the world.
void Editor::refresh() {
    ghost_.reset();
    hovered_ = ObjectId::none;
    const std::optional<Pixel> pixel = aimed_pixel();
    const std::optional<Ray> ray = pixel ? std::optional(view_.ray_through(*pixel)) : std::nullopt;
    const std::optional<Ray>& grid_ray = tapped_ ? tapped_ : ray;
    pieces_.aim(is_on_grid() ? grid_ray : std::nullopt);
    if (!pixel) {
        return;
    }
    if (auto* drag = std::get_if<Drag>(&gesture_)) {
        follow(*drag, view_.ray_through(*pixel));
    } else if (auto* marquee = std::get_if<Marquee>(&gesture_)) {
        marquee->rectangle = {glm::min(marquee->start, *pixel), glm::max(marquee->start, *pixel)};
    } else {
        refresh_aim(*pixel);
    }
}

void Editor::follow(Drag& drag, const Ray& ray) {
    const Vec3 offset = drag.dragger.follow(ray, {settings_.drag_increment, settings_.aim_distance});
    if (std::exchange(drag.offset, offset) != offset && selection_.ids().size() <= most_judged_while_dragged) {
        drag.refusal = offset == Vec3{0} ? std::nullopt : session_.check(Translate{selection_.ids(), offset});
    }
}

void Editor::refresh_aim(const Pixel& pointer) {
    const std::optional<Hit> hit = aim(pointer);
    if (!hit) {
        return;
    }
    if (tool_ != Tool::build) {
        hovered_ = hit->object;
        return;
    }
    Part part = settings_.part;
    part.solid = place_ghost(part.solid, *hit, settings_.build_increment);
    ghost_ = Ghost{part, session_.check(PlaceParts{{part}})};
}

void Editor::start_gesture(Click click) {
    const Bounds held = session_.world().bounds(click.object);
    // Shift draws a rectangle from anywhere, since a build on a baseplate leaves no empty place to start from.
    if (click.extend || held.empty()) {
        gesture_ = Marquee{{}, is_cursor_captured_ ? view_.size() / 2.0 : click.start, click.extend};
        return;
    }
    if (!selection_.contains(click.object)) {
        selection_.set({click.object});
    }
    grab({click.object, held.center(), click.point - held.center()});
}

void Editor::grab(Grip grip) {
    if (const Bounds held = session_.world().bounds(grip.object); !held.empty()) {
        grip.object_position = held.center();
    }
    if (auto dragger = Dragger::grab(session_.world(), selection_.ids(), grip.object_position + grip.from_object)) {
        gesture_ = Drag{std::move(*dragger), grip, Vec3{0}};
    } else {
        gesture_ = Idle();
    }
}

std::optional<Refusal> Editor::finish(const Click& click) {
    if (tool_ == Tool::build) {
        return ghost_ ? session_.submit(PlaceParts{{ghost_->part}}) : std::nullopt;
    }
    if (!click.extend) {
        selection_.set({});
    }
    if (session_.world().contains(click.object)) {
        selection_.toggle(click.object);
    }
    return std::nullopt;
}

void Editor::finish(const Marquee& marquee) {
    if (!marquee.extend) {
        selection_.set({});
    }
    selection_.add(session_.world().objects_centered_in(view_.region_behind(marquee.rectangle)));
}

}  // namespace trowel
