#pragma once

#include <trowel/geometry/solid.hpp>
#include <trowel/world/attachments.hpp>
#include <trowel/world/group_path.hpp>
#include <trowel/world/ids.hpp>
#include <trowel/world/material.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace trowel {

inline constexpr double min_part_size = 0.001;
inline constexpr double max_part_size = 2048;
inline constexpr double max_coordinate = 100'000;
inline constexpr std::size_t max_name_bytes = 100;

/// A colour in sRGB.
struct Color {
    std::uint8_t red = 163;
    std::uint8_t green = 162;
    std::uint8_t blue = 165;

    /// Makes a colour from 0xRRGGBB.
    [[nodiscard]] static constexpr Color from_rgb(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }

    [[nodiscard]] constexpr std::uint32_t rgb() const {
        return (std::uint32_t{red} << 16U) | (std::uint32_t{green} << 8U) | blue;
    }

    bool operator==(const Color&) const = default;
};

/// A free-form primitive. A world keeps its position to a billionth of a unit, its size to a millionth, and its
/// transparency and reflectance to a ten-thousandth.
struct Part {
    Solid solid{};
    Material material = Material::smooth_plastic;
    Color color{};
    double transparency = 0;  ///< From 0, opaque, to 1.
    double reflectance = 0;   ///< From 0 to 1.
    bool anchored = true;
    bool is_protected = true;  ///< Whether the part is kept from other members' edits.
    bool collides = true;      ///< Whether characters collide with the part.
    std::string name{};
    PlayerId placed_by = PlayerId::none;  ///< Who placed the part; none if the game did.
    GroupId group = GroupId::none;        ///< The outermost group that the part is in.
    /// Where a loose part was last put, if it has since settled somewhere else. Access and undo go by this.
    std::optional<Spot> put_at{};
    Attachments attachments{};
    /// The names and the nesting of the object's groups, of which `group` is the outermost. It is empty if there is
    /// only that group, with no name. Use `group_path_of` and `set_group_path`, which allow for this.
    GroupPath group_path{};

    bool operator==(const Part&) const = default;
};

/// The part where it was last put, before it fell or rolled.
[[nodiscard]] inline Part as_put(Part part) {
    part.solid = part.solid.at(part.put_at.value_or(part.solid.spot()));
    part.put_at.reset();
    return part;
}

/// Whether the position is within a world's limits.
[[nodiscard]] bool is_within_limits(const Vec3& position);

/// Why the part is not valid in a world, wherever it stands, in a line for a person; nothing if it is valid.
[[nodiscard]] std::optional<std::string_view> find_flaw(const Part& part);

}  // namespace trowel
