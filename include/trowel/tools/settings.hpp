#pragma once

#include <trowel/rules/properties.hpp>
#include <trowel/tools/snapping.hpp>

namespace trowel {

/// The part that is built, and how the tools behave. An increment of 0 turns its snapping off.
struct EditorSettings {
    /// What the build tool places, and whose look the paint tool gives. Its position and rotation come from the aim.
    Part part{};
    double build_increment = default_increment;
    double drag_increment = default_increment;  ///< The step of a drag, and of the handles that move and resize.
    double turn_increment = 15;                 ///< The step of the handles that turn, in degrees.
    bool local_axes = false;                    ///< Whether handles lie along the selection's own axes.
    bool stop_at_contact = false;               ///< Whether handles and nudges stop at first contact.
    bool resize_together = true;                ///< Whether several parts scale as one, or each grows on its own.
    bool paints_color = true;
    bool paints_material = true;  ///< Whether painting sets the material, with transparency and reflectance.
    bool closes_gaps = true;      ///< Whether a face that is extended at an angle goes on until all of it has arrived.

    bool operator==(const EditorSettings&) const = default;
};

/// The settings by name: the part's properties by their own names, and the rest by their names in `EditorSettings`.
[[nodiscard]] Properties values_of(const EditorSettings& settings);

/// The settings with the named values changed; `invalid` if one is unknown or out of range.
[[nodiscard]] Result<EditorSettings> with_values(EditorSettings settings, Properties values);

/// The properties that the paint tool sets.
[[nodiscard]] Properties paint_of(const EditorSettings& settings);

}  // namespace trowel
