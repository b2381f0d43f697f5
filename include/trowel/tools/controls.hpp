#pragma once

#include <trowel/tools/editor.hpp>

namespace trowel {

/// What one finger on the screen does.
enum class TouchMode : std::uint8_t {
    /// It is the left button to the tools for parts. To the grid tool a tap only aims.
    pointer,
    /// It is the camera's unless it comes down on the selection or a handle. A tap selects, paints or aims, and the
    /// control `place` puts down what is aimed.
    tap,
};

/// Works an editor from keys, mouse buttons and taps, by a table that the player can change.
class Controls {
public:
    /// The name of a finger on the screen, which cannot be bound.
    static constexpr std::string_view touch = "Touch";

    /// The editor must outlive this.
    explicit Controls(Editor& editor) : editor_(editor) {}

    [[nodiscard]] KeyTable& keys() { return keys_; }
    [[nodiscard]] const KeyTable& keys() const { return keys_; }

    void set_touch_mode(TouchMode mode) { touch_mode_ = mode; }
    /// Whether a finger that comes down there works the tool. Otherwise its dragging is the camera's.
    [[nodiscard]] bool captures_touch_at(const Pixel& pixel) const;

    /// While the cursor is captured, give where it would have gone, so that a camera's drag is still told from a click.
    void move_pointer(const Pixel& pixel, bool is_touch = false);
    /// With `extend`, as when shift is held, a selection is added to.
    std::optional<Refusal> press(std::string_view key, bool extend = false);
    /// As `press`, for a key whose `release` will follow, and again each time that it repeats. A nudge is then one
    /// edit.
    std::optional<Refusal> key_down(std::string_view key, bool extend = false);
    /// Says that the button which is down is the second click of a double click. If the first made an edit or picked
    /// something up, this one does nothing. Parts that are free can still be stacked as fast as one can click.
    void mark_double_click();
    /// The right and middle buttons also drag the camera, so they act here, and only if the pointer has stayed put.
    std::optional<Refusal> release(std::string_view key);
    /// As a button on the screen does. Those that are the front end's, such as flying, do nothing.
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
