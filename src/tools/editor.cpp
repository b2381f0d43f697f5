#include <trowel/tools/editor.hpp>
#include <trowel/tools/ghost.hpp>

#include <algorithm>
#include <utility>

namespace trowel {

void Editor::set_tool(Tool tool) {
    tool_ = tool;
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
    const auto* click = std::get_if<Click>(&gesture_);
    if (click != nullptr && tool_ == Tool::select && glm::distance(click->start, pixel) > settings_.click_slop) {
        start_gesture(*click);
    }
    refresh();
}

void Editor::lose_pointer() {
    pointer_.reset();
    refresh();
}

void Editor::press(bool extend) {
    if (pointer_) {
        const Hit hit = aim(*pointer_).value_or(Hit());
        gesture_ = Click{*pointer_, hit.object, hit.point, extend};
    }
}

std::optional<Refusal> Editor::release() {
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

bool Editor::cancel() {
    const bool was_busy = !std::holds_alternative<Idle>(gesture_);
    gesture_ = Idle();
    refresh();
    return was_busy;
}

void Editor::back_out() {
    if (cancel()) {
        return;
    }
    if (tool_ != Tool::select) {
        set_tool(Tool::select);
    } else {
        selection_.set({});
    }
}

void Editor::select(std::vector<ObjectId> ids) {
    cancel();
    selection_.set(std::move(ids));
    selection_.prune(session_.world());
}

std::optional<Refusal> Editor::delete_selection() {
    cancel();
    return selection_.ids().empty() ? std::nullopt : session_.submit(Demolish{selection_.ids()});
}

void Editor::rename(const IdRange& provisional, const IdRange& confirmed) {
    selection_.rename(provisional, confirmed);
    if (auto* click = std::get_if<Click>(&gesture_)) {
        click->object = renamed(click->object, provisional, confirmed);
    } else if (auto* drag = std::get_if<Drag>(&gesture_)) {
        drag->grip.object = renamed(drag->grip.object, provisional, confirmed);
    }
}

void Editor::notice(const Changes& changes) {
    if (std::ranges::any_of(changes.parts, [&](const auto& change) { return selection_.contains(change.id); })) {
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
    if (!pointer_) {
        return;
    }
    if (auto* drag = std::get_if<Drag>(&gesture_)) {
        drag->offset =
            drag->dragger.follow(view_.ray_through(*pointer_), {settings_.drag_increment, settings_.aim_distance});
    } else if (auto* marquee = std::get_if<Marquee>(&gesture_)) {
        marquee->rectangle = {glm::min(marquee->start, *pointer_), glm::max(marquee->start, *pointer_)};
    } else {
        refresh_aim(*pointer_);
    }
}

void Editor::refresh_aim(const Pixel& pointer) {
    const std::optional<Hit> hit = aim(pointer);
    if (!hit) {
        return;
    }
    if (tool_ == Tool::select) {
        hovered_ = hit->object;
        return;
    }
    Part part = settings_.part;
    part.solid = place_ghost(part.solid, *hit, settings_.build_increment);
    ghost_ = Ghost{part, session_.check(PlaceParts{{part}})};
}

void Editor::start_gesture(Click click) {
    const std::optional<Solid> held = session_.world().solid(click.object);
    // Shift draws a rectangle from anywhere, since a build on a baseplate leaves no empty place to start from.
    if (click.extend || !held) {
        gesture_ = Marquee{{}, click.start, click.extend};
        return;
    }
    if (!selection_.contains(click.object)) {
        selection_.set({click.object});
    }
    grab({click.object, held->position, click.point - held->position});
}

void Editor::grab(Grip grip) {
    if (const std::optional<Solid> held = session_.world().solid(grip.object)) {
        grip.object_position = held->position;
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
    selection_.add(session_.world().parts_centered_in(view_.region_behind(marquee.rectangle)));
}

}  // namespace trowel
