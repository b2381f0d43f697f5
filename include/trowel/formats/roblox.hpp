#pragma once

#include <trowel/rules/import.hpp>

#include <cstdint>
#include <span>

namespace trowel {

struct RobloxOptions {
    /// Welds are not imported, so a build that relies on them would fall apart; by default every part is anchored.
    bool keep_loose = false;
};

/// The parts of a binary Roblox model, or those under a binary place's Workspace. Anything else, and any file that is
/// cut off, damaged or past a limit, is `invalid` with the cause.
[[nodiscard]] Result<Import> read_roblox(std::span<const std::uint8_t> file, const RobloxOptions& options = {});

}  // namespace trowel
