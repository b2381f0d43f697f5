#pragma once

#include <trowel/net/detail/parcel.hpp>
#include <trowel/roblox/roblox.hpp>
#include <trowel/rules/game.hpp>

#include <format>

namespace trowel::app {

/// For an import without parts. If the file has some elsewhere, it says where, and how to take them: `advice` is given
/// the name to take them from.
[[nodiscard]] std::string why_nothing_came(const Import& import, const RobloxOptions& options,
                                           std::format_string<std::string> advice);

/// What a page is to hold of a Roblox file or a script. Throws `std::runtime_error` with a line for the player.
[[nodiscard]] Parcel parcel_of(std::string_view file, const RobloxOptions& options, const Game& game);

}  // namespace trowel::app
