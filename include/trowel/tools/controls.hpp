#pragma once

#include <trowel/tools/editor.hpp>

namespace trowel {

/// Works an editor from keys, mouse buttons and taps, by a table that the player can change.
class Controls {
public:
    /// The name of a finger on the screen, which cannot be bound. It is the left button to the tools for parts, and to
    /// the grid tool a tap only aims.
    static constexpr std::string_view touch = "Touch";

    /// The editor must outlive this.
    explicit Controls(Editor& editor) : editor_(editor) {}

    [[nodiscard]] KeyTable& keys() { return keys_; }
    [[nodiscard]] const KeyTable& keys() const { return keys_; }

    /// While the cursor is captured, give where it would have gone, so that a camera's drag is still told from a click.
    void move_pointer(const Pixel& pixel, bool is_touch = false);
    /// With `extend`, as when shift is held, a selection is added to.
    std::optional<Refusal> press(std::string_view key, bool extend = false);
    /// The right and middle buttons also drag the camera, so they act here, and only if the pointer has stayed put.
    std::optional<Refusal> release(std::string_view key);
    /// As a button on the screen does. Those that are the front end's, such as flying, do nothing.
    std::optional<Refusal> work(Control control);
    /// Forgets any press, as when a second finger comes down or the window loses focus.
    void abandon();

private:
    [[nodiscard]] bool is_main_button(std::string_view key) const;
    std::optional<Refusal> start(Control control);
    void toggle(Tool tool);

    Editor& editor_;
    KeyTable keys_;
    Pixel pointer_{0};
    std::optional<Pixel> still_since_;  ///< Where a button went down, until the pointer strays from there.
};

}  // namespace trowel
