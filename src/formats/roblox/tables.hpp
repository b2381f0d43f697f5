#pragma once

#include <trowel/world/part.hpp>

namespace trowel::roblox {

/// Plastic for a number that is not known.
[[nodiscard]] Material material_numbered(std::uint32_t number);

/// The colour of one of the numbered palette that older files use; the default grey for a number that is not known.
[[nodiscard]] Color brick_color(std::uint32_t number);

}  // namespace trowel::roblox
