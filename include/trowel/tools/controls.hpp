#pragma once

#include <trowel/tools/editor.hpp>

namespace trowel {

/// What one finger on the screen does.
enum class TouchMode : std::uint8_t {
    /// A finger acts as the left button for the part tools. With the grid tool, a tap only aims.
    pointer,
    /// A finger moves the camera unless it comes down on the selection or a handle. A tap selects, paints or aims, and
    /// the control `place` puts down what is aimed.
    tap,
};

/// Works an editor from keys, mouse buttons and taps, by a table that the player can change.
class Controls {
public:
    /// The key name for a finger on the screen. It cannot be bound.
    static constexpr std::string_view touch = "Touch";

    /// The editor must outlive the controls.
    explicit Controls(Editor& editor) : editor_(editor) {}

    [[nodiscard]] KeyTable& keys() { return keys_; }
    [[nodiscard]] const KeyTable& keys() const { return keys_; }

    void set_touch_mode(TouchMode mode) { touch_mode_ = mode; }
    /// Whether a finger that comes down at this pixel works the tool. Otherwise dragging it moves the camera.
    [[nodiscard]] bool captures_touch_at(const Pixel& pixel) const;

    /// Moves the pointer. While the cursor is captured, give where it would have gone, so that a camera drag is still
    /// told from a click.
    void move_pointer(const Pixel& pixel, bool is_touch = false);
    /// Presses a key or a button. With `extend`, as when shift is held, a click adds to the selection.
    std::optional<Refusal> press(std::string_view key, bool extend = false);
    /// Use in place of `press` for a key whose `release` will follow, and again on each repeat. A repeated nudge is
    /// then one edit.
    std::optional<Refusal> key_down(std::string_view key, bool extend = false);
    /// Says that the button which is down is the second click of a double click. If the first made an edit or picked
    /// something up, this one does nothing. Parts that are free can still be stacked as fast as one can click.
    void mark_double_click();
    /// Releases a key or a button. The right and middle buttons also drag the camera, so they act on release, and only
    /// if the pointer has stayed put.
    std::optional<Refusal> release(std::string_view key);
    /// Triggers a control, as an on-screen button does. The front end's own controls, such as flying, do nothing.
    std::optional<Refusal> work(Control control);
    /// Forgets any press, as when a second finger comes down or the window loses focus.
    void abandon();

private:
    [[nodiscard]] bool is_main_button(std::string_view key) const;
    [[nodiscard]] bool builds_for_free() const;
    std::optional<Refusal> finish(std::string_view key);
    std::optional<Refusal> finish_nudge();
    std::optional<Refusal> tap();
    std::optional<Refusal> start(Control control);
    void toggle(Tool tool);

    Editor& editor_;
    KeyTable keys_;
    TouchMode touch_mode_ = TouchMode::pointer;
    Pixel pointer_{0};
    std::optional<Pixel> still_since_;  ///< Where a button went down, until the pointer strays from there.
    bool has_finger_ = false;           ///< Whether the finger that is down works the tool.
    bool extends_ = false;              ///< As that finger's press was told.
    bool has_click_acted_ = false;      ///< Whether the last click made an edit that a double click must not repeat.
    bool is_repeat_ = false;
};

}  // namespace trowel
