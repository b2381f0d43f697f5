#include <trowel/tools/controls.hpp>

#include <utility>

namespace trowel {
namespace {

/// A finger wobbles more than a mouse.
constexpr double touch_slop_factor = 3;

bool may_drag_camera(std::string_view key) {
    return key == "MouseRight" || key == "MouseMiddle" || key == Controls::touch;
}

}  // namespace

bool Controls::is_main_button(std::string_view key) const {
    return !editor_.is_on_grid() && (key == "MouseLeft" || key == touch);
}

void Controls::move_pointer(const Pixel& pixel, bool is_touch) {
    pointer_ = pixel;
    const double slop = editor_.settings().click_slop * (is_touch ? touch_slop_factor : 1);
    if (still_since_ && glm::distance(*still_since_, pixel) > slop) {
        still_since_.reset();
    }
    if (!is_touch || !editor_.is_on_grid()) {
        editor_.move_pointer(pixel);
    }
}

void Controls::press(std::string_view key, bool extend) {
    if (is_main_button(key)) {
        editor_.press(extend);
    } else if (may_drag_camera(key)) {
        still_since_ = pointer_;
    } else if (const std::optional<Control> control = keys_.control_of(key)) {
        start(*control);
    }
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
    start(control);
    return control == Control::place && editor_.is_on_grid() ? editor_.release() : std::nullopt;
}

void Controls::abandon() {
    still_since_.reset();
    editor_.cancel();
}

void Controls::start(Control control) {
    if (control == Control::rotate) {
        editor_.pieces().rotate();
    } else if (control == Control::place && editor_.is_on_grid()) {
        editor_.press(false);
    } else if (control == Control::cancel && editor_.tool() != Tool::select) {
        editor_.back_out();
    }
    for (const auto& [own, tool] :
         {std::pair(Control::build_parts, Tool::build), std::pair(Control::build_pieces, Tool::place),
          std::pair(Control::move_pieces, Tool::move), std::pair(Control::remove_pieces, Tool::remove)}) {
        if (control == own) {
            toggle(tool);
        }
    }
}

void Controls::toggle(Tool tool) {
    editor_.set_tool(editor_.tool() == tool ? Tool::select : tool);
}

}  // namespace trowel
