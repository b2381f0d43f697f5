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

}  // namespace

bool Controls::is_main_button(std::string_view key) const {
    return !editor_.is_on_grid() && (key == "MouseLeft" || key == touch);
}

void Controls::move_pointer(const Pixel& pixel, bool is_touch) {
    pointer_ = pixel;
    const double slop = click_slop * (is_touch ? touch_slop_factor : 1);
    if (still_since_ && glm::distance(*still_since_, pixel) > slop) {
        still_since_.reset();
    }
    if (!is_touch || !editor_.is_on_grid()) {
        editor_.move_pointer(pixel);
    }
}

std::optional<Refusal> Controls::press(std::string_view key, bool extend) {
    if (is_main_button(key)) {
        editor_.press(extend);
    } else if (may_drag_camera(key)) {
        still_since_ = pointer_;
    } else if (const std::optional<Control> control = keys_.control_of(key)) {
        return start(*control);
    }
    return std::nullopt;
}

std::optional<Refusal> Controls::release(std::string_view key) {
    const std::optional<Control> control = keys_.control_of(key);
    if (is_main_button(key)) {
        return editor_.release();
    }
    if (!may_drag_camera(key)) {
        return control == Control::place && editor_.is_on_grid() ? editor_.release() : std::nullopt;
    }
    const bool was_click = std::exchange(still_since_, std::nullopt).has_value();
    if (was_click && key == touch) {
        editor_.tap(pointer_);
    }
    return was_click && control ? work(*control) : std::nullopt;
}

std::optional<Refusal> Controls::work(Control control) {
    const std::optional<Refusal> refusal = start(control);
    return control == Control::place && editor_.is_on_grid() ? editor_.release() : refusal;
}

void Controls::abandon() {
    still_since_.reset();
    editor_.cancel();
}

std::optional<Refusal> Controls::start(Control control) {
    if (control == Control::rotate || control == Control::tilt) {
        return editor_.turn(control == Control::rotate ? up : editor_.sight().view.rightward());
    }
    if (control == Control::use) {
        return use_door(editor_);
    }
    if (const auto way = std::ranges::find(nudges, control, &std::pair<Control, Vec3>::first); way != nudges.end()) {
        return nudge(editor_, way->second);
    }
    if (const auto tool = std::ranges::find(tools, control, &std::pair<Control, Tool>::first); tool != tools.end()) {
        toggle(tool->second);
    } else if (control == Control::place && editor_.is_on_grid()) {
        editor_.press(false);
    } else if (control == Control::cancel && !editor_.is_selecting()) {
        editor_.back_out();
    } else if (control == Control::height_cut) {
        toggle_cut(editor_);
    }
    return std::nullopt;
}

void Controls::toggle(Tool tool) {
    editor_.set_tool(editor_.tool() == tool ? Tool::select : tool);
}

}  // namespace trowel
