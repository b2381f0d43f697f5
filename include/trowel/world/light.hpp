#pragma once

#include <trowel/world/face.hpp>
#include <trowel/world/part.hpp>

#include <optional>

namespace trowel {

inline constexpr double max_light_range = 256;
inline constexpr double max_light_brightness = 100;
/// The angle that a point light gets when it is given a face and no angle.
inline constexpr double usual_spot_angle = 90;

/// A light that a part gives. A point light is at the part's centre, and a spot light at the centre of a face.
struct Light {
    Color color = Color::from_rgb(0xFFFFFF);
    double range = 16;      ///< How far the light reaches; from 0 to `max_light_range`.
    double brightness = 1;  ///< From 0 to `max_light_brightness`.
    double angle = 0;       ///< The width of a spot light's cone in degrees, up to 180. A point light has 0.
    PartFace face = PartFace::front;
    bool is_surface = false;  ///< Whether a spot light is a `SurfaceLight` in a Roblox file.

    [[nodiscard]] bool is_spot() const { return angle > 0; }

    bool operator==(const Light&) const = default;
};

/// A part's light. It is kept among the part's attachments, so that a part without one pays nothing.
[[nodiscard]] std::optional<Light> light_of(const Part& part);

/// Gives the part a light, or with no value takes its light away.
void set_light(Part& part, const std::optional<Light>& light);

}  // namespace trowel
