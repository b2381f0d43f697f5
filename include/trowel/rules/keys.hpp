#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace trowel {

/// What a key or a mouse button can do. The first three are the grid tool's.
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
    fly_forward,  ///< On foot, this and the next three walk.
    fly_back,
    fly_left,
    fly_right,
    fly_up,
    fly_down,
};
inline constexpr int control_count = static_cast<int>(Control::fly_down) + 1;

/// Such as `fly_forward`.
[[nodiscard]] std::string_view name_of(Control control);
[[nodiscard]] std::optional<Control> control_named(std::string_view name);

/// Which keys work which controls. A key is named by its place, as a browser's `KeyboardEvent.code` is (`KeyR`,
/// `Space`), or is `MouseLeft`, `MouseMiddle` or `MouseRight`.
class KeyTable {
public:
    using Keys = std::vector<std::string>;

    struct Binding {
        Control control;
        Keys keys;  ///< None leaves the control without a key.
    };

    KeyTable();

    [[nodiscard]] const Keys& keys_of(Control control) const { return keys_[static_cast<std::size_t>(control)]; }
    [[nodiscard]] std::optional<Control> control_of(std::string_view key) const;

    struct Clash {
        Control control;                  ///< One of those that were being bound.
        std::string cause;                ///< For a person.
        std::optional<Control> holder{};  ///< Of the key, unless the fault is that it cannot be bound at all.
    };

    /// Binds all or, if a key would be unknown or would have two jobs, none. Controls may swap keys in one call.
    [[nodiscard]] std::optional<Clash> bind(std::span<const Binding> bindings);
    /// Takes the key from whichever control has it.
    void unbind(const std::string& key);

private:
    std::array<Keys, control_count> keys_;
};

}  // namespace trowel
