#pragma once

#include <trowel/world/transaction.hpp>

// While a claim's piece is in storage there is no area, so the claim's guests are kept as traits of that piece.
namespace trowel {

void keep_guests(const World& world, const Area& claim, Transaction& transaction);

/// Clears what was kept on the claim's piece. It gives the guests back only if the claim has the same owner as before.
[[nodiscard]] std::vector<PlayerId> take_kept_guests(const World& world, const Area& claim, Transaction& transaction);

}  // namespace trowel
