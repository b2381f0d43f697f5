#include <trowel/tools/actions.hpp>
#include <trowel/tools/controls.hpp>
#include <trowel/tools/on_foot.hpp>

#include <utility>

namespace trowel {
namespace {

/// A finger wobbles more than a mouse.
constexpr double touch_slop_factor = 3;

constexpr auto tools = std::to_array<std::pair<Control, Tool>>({
    {Control::move_handles, Tool::translate},
    {Control::turn_handles, Tool::turn},
    {Control::resize_handles, Tool::resize},
    {Control::build_parts, Tool::build},
    {Control::paint, Tool::paint},
    {Control::pipette, Tool::pipette},
    {Control::build_pieces, Tool::place},
    {Control::move_pieces, Tool::move},
    {Control::remove_pieces, Tool::remove},
    {Control::repair_pieces, Tool::repair},
    {Control::upgrade_pieces, Tool::upgrade},
});

constexpr auto nudges = std::to_array<std::pair<Control, Vec3>>({
    {Control::nudge_left, {-1, 0, 0}},
    {Control::nudge_right, {1, 0, 0}},
    {Control::nudge_forward, {0, 0, -1}},
    {Control::nudge_back, {0, 0, 1}},
    {Control::nudge_up, {0, 1, 0}},
    {Control::nudge_down, {0, -1, 0}},
});

bool may_drag_camera(std::string_view key) {
    return key == "MouseRight" || key == "MouseMiddle" || key == Controls::touch;
}

bool is_on_pointer(std::string_view key) {
    return key == "MouseLeft" || may_drag_camera(key);
}

std::optional<Vec3> nudge_of(const std::optional<Control>& control) {
    const auto way = std::ranges::find(nudges, control, &std::pair<Control, Vec3>::first);
    return way != nudges.end() ? std::optional(way->second) : std::nullopt;
}

}  // namespace

bool Controls::captures_touch_at(const Pixel& pixel) const {
    return touch_mode_ == TouchMode::pointer ? !editor_.is_on_grid()
                                             : editor_.is_selecting() && editor_.has_selection_at(pixel);
}

bool Controls::is_main_button(std::string_view key) const {
    return !editor_.is_on_grid() && (key == "MouseLeft" || (key == touch && has_finger_));
}

/// A game's own hooks may charge for anything.
bool Controls::builds_for_free() const {
    return editor_.tool() == Tool::build && !editor_.session().rules().hooks;
}

void Controls::move_pointer(const Pixel& pixel, bool is_touch) {
    pointer_ = pixel;
    const double slop = click_slop * (is_touch ? touch_slop_factor : 1);
    if (still_since_ && glm::distance(*still_since_, pixel) > slop) {
        still_since_.reset();
    }
    if (!is_touch || (touch_mode_ == TouchMode::pointer ? !editor_.is_on_grid() : has_finger_ && !still_since_)) {
        editor_.move_pointer(pixel);
    }
}

std::optional<Refusal> Controls::press(std::string_view key, bool extend) {
    if (std::optional<Refusal> refusal = finish_nudge()) {
        return refusal;
    }
    if (is_on_pointer(key)) {
        still_since_ = pointer_;
        is_repeat_ = false;
    }
    if (key == touch) {
        has_finger_ = captures_touch_at(pointer_);
        extends_ = extend;
    }
    if (is_main_button(key)) {
        if (key == touch) {
            editor_.move_pointer(pointer_);
        }
        editor_.press(extend);
        return std::nullopt;
    }
    const std::optional<Control> control = may_drag_camera(key) ? std::nullopt : keys_.control_of(key);
    return control ? start(*control) : std::nullopt;
}

std::optional<Refusal> Controls::key_down(std::string_view key, bool extend) {
    const std::optional<Vec3> way = nudge_of(keys_.control_of(key));
    return way ? editor_.hold_nudge(*way) : press(key, extend);
}

void Controls::mark_double_click() {
    is_repeat_ = has_click_acted_;
}

std::optional<Refusal> Controls::release(std::string_view key) {
    if (!is_on_pointer(key)) {
        return finish(key);
    }
    // The mouse may slip during the second click. Only laying a run or dragging the selection is another gesture.
    const bool is_dragging = editor_.pieces().state().ghosts.size() > 1 || editor_.is_selecting();
    if (is_repeat_ && (still_since_ || !is_dragging)) {
        abandon();
    }
    const auto progress = [&] { return std::pair(editor_.session().last_sequence(), editor_.is_carrying()); };
    const auto before = progress();
    const Tool tool = editor_.tool();
    const std::optional<Refusal> refusal = finish(key);
    has_click_acted_ = editor_.tool() != tool || (progress() != before && !builds_for_free());
    has_finger_ = has_finger_ && key != touch;
    still_since_.reset();
    return refusal;
}

std::optional<Refusal> Controls::finish(std::string_view key) {
    const std::optional<Control> control = keys_.control_of(key);
    if (is_main_button(key) || (nudge_of(control) && editor_.is_nudging())) {
        return editor_.release();
    }
    if (!may_drag_camera(key)) {
        return control == Control::place && editor_.is_on_grid() ? editor_.release() : std::nullopt;
    }
    if (still_since_ && key == touch) {
        return tap();
    }
    return still_since_ && control ? work(*control) : std::nullopt;
}

std::optional<Refusal> Controls::tap() {
    if (editor_.is_on_grid() || editor_.tool() == Tool::build || editor_.tool() == Tool::paste) {
        editor_.tap(pointer_);
        return std::nullopt;
    }
    editor_.move_pointer(pointer_);
    editor_.press(extends_);
    return editor_.release();
}

std::optional<Refusal> Controls::work(Control control) {
    std::optional<Refusal> refusal = start(control);
    if (control != Control::place) {
        return refusal;
    }
    return editor_.is_on_grid() ? editor_.release() : editor_.put_down();
}

/// What a held key has moved shows already, so another key or a click must not take it back.
std::optional<Refusal> Controls::finish_nudge() {
    return editor_.is_nudging() ? editor_.release() : std::nullopt;
}

void Controls::abandon() {
    finish_nudge();
    still_since_.reset();
    has_finger_ = false;
    editor_.cancel();
}

std::optional<Refusal> Controls::start(Control control) {
    if (control == Control::rotate || control == Control::tilt) {
        return editor_.turn(control == Control::rotate ? up : editor_.sight().view.rightward());
    }
    if (const auto use = std::ranges::find(use_controls, control); use != use_controls.end()) {
        return use_at_hand(editor_, static_cast<std::size_t>(use - use_controls.begin()));
    }
    if (const std::optional<Vec3> way = nudge_of(control)) {
        return nudge(editor_, *way);
    }
    if (const auto tool = std::ranges::find(tools, control, &std::pair<Control, Tool>::first); tool != tools.end()) {
        toggle(tool->second);
    } else if (control == Control::place && editor_.is_on_grid()) {
        editor_.press(false);
    } else if (control == Control::cancel && !editor_.is_selecting()) {
        editor_.back_out();
    } else if (control == Control::height_cut) {
        toggle_cut(editor_);
    } else if (control == Control::snapping) {
        PieceToolOptions options = editor_.pieces().options();
        options.snaps = !options.snaps;
        editor_.pieces().set_options(std::move(options));
    }
    return std::nullopt;
}

void Controls::toggle(Tool tool) {
    editor_.set_tool(editor_.tool() == tool ? Tool::select : tool);
}

}  // namespace trowel
