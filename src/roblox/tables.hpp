#pragma once

#include <trowel/world/part.hpp>

namespace trowel::roblox {

[[nodiscard]] std::optional<Material> material_numbered(std::uint32_t number);
[[nodiscard]] std::uint32_t number_of(Material material);

/// A block for a number that is not known.
[[nodiscard]] Shape shape_numbered(std::uint32_t number);
/// A truss has no number of its own, and gets a block's.
[[nodiscard]] std::uint32_t number_of(Shape shape);

/// The colour of one of the numbered palette that older files use; the default grey for a number that is not known.
[[nodiscard]] Color brick_color(std::uint32_t number);

}  // namespace trowel::roblox
