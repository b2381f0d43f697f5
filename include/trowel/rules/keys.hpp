#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace trowel {

/// What a key or a mouse button can do. `rotate`, `place` and `cancel` belong to the grid tool.
enum class Control : std::uint8_t {
    rotate,
    place,
    cancel,
    tilt,
    move_handles,
    turn_handles,
    resize_handles,
    paint,
    pipette,
    nudge_left,
    nudge_right,
    nudge_forward,
    nudge_back,
    nudge_up,
    nudge_down,
    height_cut,
    blueprints,
    build_parts,
    build_pieces,
    move_pieces,
    remove_pieces,
    focus,
    capture_cursor,
    on_foot,
    first_person,
    jump,
    use,
    show_paths,
    fly_forward,  ///< Flies forward, or on foot walks forward.
    fly_back,     ///< Flies back, or on foot walks back.
    fly_left,     ///< Flies left, or on foot walks left.
    fly_right,    ///< Flies right, or on foot walks right.
    fly_up,
    fly_down,
    use_second,  ///< Uses the second of the things that a piece offers. `use` is for the first.
    use_third,
    use_fourth,
    use_fifth,
    snapping,  ///< Turns the snapping of free pieces off, or on again.
    show_colliders,
    repair_pieces,
    upgrade_pieces,
    show_support,  ///< Colours the pieces by their support, while it is held.
};
inline constexpr int control_count = static_cast<int>(Control::show_support) + 1;

/// A control's name, such as `fly_forward`.
[[nodiscard]] std::string_view name_of(Control control);
[[nodiscard]] std::optional<Control> control_named(std::string_view name);

/// Which keys work which controls. A key is named by its place, as a browser's `KeyboardEvent.code` is (`KeyR`,
/// `Space`), or is `MouseLeft`, `MouseMiddle` or `MouseRight`.
class KeyTable {
public:
    using Keys = std::vector<std::string>;

    struct Binding {
        Control control;
        Keys keys;  ///< The control's keys. An empty list leaves it without a key.
    };

    KeyTable();

    [[nodiscard]] const Keys& keys_of(Control control) const { return keys_[static_cast<std::size_t>(control)]; }
    [[nodiscard]] std::optional<Control> control_of(std::string_view key) const;

    struct Clash {
        Control control;                  ///< The control that could not be bound.
        std::string cause;                ///< Why the binding failed, in a line for a person.
        std::optional<Control> holder{};  ///< The control that has the key; nothing if the key cannot be bound at all.
    };

    /// Applies all the bindings, or none if a key is unknown or would work two controls. Controls may swap keys.
    /// The controls from `use_second` on give up their usual keys to any binding that wants them.
    [[nodiscard]] std::optional<Clash> bind(std::span<const Binding> bindings);
    /// Takes the key from whichever control has it.
    void unbind(const std::string& key);

private:
    std::array<Keys, control_count> keys_;
};

}  // namespace trowel
