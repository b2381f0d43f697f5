#pragma once

#include <trowel/geometry/solid.hpp>
#include <trowel/world/area.hpp>
#include <trowel/world/face.hpp>
#include <trowel/world/part.hpp>
#include <trowel/world/player.hpp>

#include <optional>
#include <string_view>

// Names are given as `corner_wedge`, and taken in any case, with spaces, dashes, underscores or none.
namespace trowel {

[[nodiscard]] std::string_view name_of(Shape shape);
[[nodiscard]] std::string_view name_of(Material material);
[[nodiscard]] std::string_view name_of(SlotKind slot);
[[nodiscard]] std::string_view name_of(Access access);
[[nodiscard]] std::string_view name_of(PartFace face);

[[nodiscard]] std::optional<Shape> shape_named(std::string_view name);
[[nodiscard]] std::optional<Material> material_named(std::string_view name);
[[nodiscard]] std::string_view name_of(Role role);
[[nodiscard]] std::optional<Role> role_named(std::string_view name);
[[nodiscard]] std::optional<SlotKind> slot_kind_named(std::string_view name);
[[nodiscard]] std::optional<Access> access_named(std::string_view name);

/// Parses a colour written as `#rrggbb`.
[[nodiscard]] std::optional<Color> color_written(std::string_view text);
[[nodiscard]] std::string text_of(const Color& color);

}  // namespace trowel
