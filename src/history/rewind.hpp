#pragma once

#include "history/log_rows.hpp"

#include <trowel/world/world.hpp>

namespace trowel {

/// Takes a world back to how it was at a time. The rows are as of the same commit as the world. If the history
/// does not reach that far, it changes nothing and answers why.
[[nodiscard]] std::optional<std::string> rewind(World& world, const LogRows& rows, Timestamp time);

}  // namespace trowel
